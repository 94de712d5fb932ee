import { expect } from 'vitest';

const escape = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Matches a message that has each of these facts as whole words, in any order and whatever its phrasing. */
export const mentioning = (...facts) =>
  expect.stringMatching(
    new RegExp(facts.map((fact) => `(?=.*(?<!\\w)${escape(fact)}(?!\\w))`).join(''), 's'),
  );
