/** For a list that is typed one entry a line, or with commas. */
export const splitList = (text: string) =>
  text
    .split(/[\n,]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/** An empty or malformed box becomes a value that the server refuses at its field, never 0. */
export const toNumber = (text: string) => (text.trim() === '' ? NaN : Number(text));
