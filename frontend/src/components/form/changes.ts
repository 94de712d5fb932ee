/** The fields of `after` whose values differ from those in `before`. */
export const changedFields = <T extends object>(before: T, after: T) =>
  Object.fromEntries(
    Object.entries(after).filter(
      ([field, value]) => JSON.stringify(before[field as keyof T]) !== JSON.stringify(value),
    ),
  ) as Partial<T>;

/**
 * The body of a PATCH: the changed fields, and their old values as `expected`. The server keeps what others
 * have changed in other fields meanwhile, and responds with 409 if they changed one of these.
 */
export function changesBetween<T extends object>(before: T, after: T): Partial<T> & { expected: Partial<T> } {
  const changes = changedFields(before, after);
  const expected = Object.fromEntries(
    Object.keys(changes).map((field) => [field, before[field as keyof T]]),
  ) as Partial<T>;
  return { ...changes, expected };
}
