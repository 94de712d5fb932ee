/** The fields of `after` whose values differ from those in `before`. */
export const changedFields = <T extends object>(before: T, after: T) =>
  Object.fromEntries(
    Object.entries(after).filter(
      ([field, value]) => JSON.stringify(before[field as keyof T]) !== JSON.stringify(value),
    ),
  ) as Partial<T>;

/**
 * The body of a PATCH: the changed fields, and their old values as `expected`. The server keeps what others have
 * changed in other fields meanwhile, and responds with 409 if they changed one of these.
 */
export function changesBetween<T extends object>(before: T, after: T): Partial<T> & { expected: Partial<T> } {
  const changes = changedFields(before, after);
  const expected = Object.fromEntries(
    Object.keys(changes).map((field) => [field, before[field as keyof T]]),
  ) as Partial<T>;
  return { ...changes, expected };
}

/** For a list that is typed one entry a line, or with commas. */
export const splitList = (text: string) =>
  text
    .split(/[\n,]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/** An empty or malformed box becomes a value that the server refuses at its field, never 0. */
export const toNumber = (text: string) => (text.trim() === '' ? NaN : Number(text));
