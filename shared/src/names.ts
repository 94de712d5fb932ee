import { transliterate } from 'transliteration';
import { MAX_NAME_LENGTH } from './name-rules';

const clip = (text: string, length: number) => text.slice(0, length).replace(/-+$/, '');

/**
 * The resource name for a display name: the first of `base`, `base-2`, `base-3`… that is free. `noun` is the base if
 * the display name has no letters or digits, and is put in front if it starts with a digit.
 */
export function deriveName(displayName: string, noun: string, isTaken: (name: string) => boolean): string {
  const slug = transliterate(displayName)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '');
  const base = /^[a-z]/.test(slug) ? slug : `${noun}-${slug}`;
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt === 1 ? '' : `-${attempt}`;
    const name = clip(base, MAX_NAME_LENGTH - suffix.length) + suffix;
    if (!isTaken(name)) return name;
  }
}
