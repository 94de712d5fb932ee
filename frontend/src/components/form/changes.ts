/**
 * The fields that differ, with the values that they had. Sent as an edit, it leaves alone what others have changed
 * meanwhile, and is refused if they changed the same field.
 */
export function changesBetween<T extends object>(before: T, after: T): Partial<T> & { expected: Partial<T> } {
  const fields = (Object.keys(after) as (keyof T)[]).filter(
    (field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );
  const pick = (values: T) => Object.fromEntries(fields.map((field) => [field, values[field]])) as Partial<T>;
  return { ...pick(after), expected: pick(before) };
}

/** For a list that is typed one entry a line, or with commas. */
export const splitList = (text: string) =>
  text
    .split(/[\n,]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/** An empty or malformed box becomes a value that the server refuses at its field, never 0. */
export const toNumber = (text: string) => (text.trim() === '' ? NaN : Number(text));
