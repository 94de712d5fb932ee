/**
 * Makes a search ignore letter case, accents, and the difference between full-width and half-width
 * characters.
 */
const normalizeText = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const searchWords = (query: string) => normalizeText(query).split(/\s+/).filter(Boolean);

/** Whether each word of the query occurs in at least one of the texts. */
export function matchesSearch(query: string, texts: (string | null | undefined)[]): boolean {
  const haystack = normalizeText(texts.join('\n'));
  return searchWords(query).every((word) => haystack.includes(word));
}
