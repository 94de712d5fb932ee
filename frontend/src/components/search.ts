/** Letter case, accents and the width of characters make no difference to a search. */
const normalizeText = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const searchWords = (query: string) => normalizeText(query).split(/\s+/).filter(Boolean);

/** Whether every word of the query is somewhere in the texts. */
export function matchesSearch(query: string, texts: (string | null | undefined)[]): boolean {
  const haystack = normalizeText(texts.join('\n'));
  return searchWords(query).every((word) => haystack.includes(word));
}
