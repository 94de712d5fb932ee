import { expect, test } from 'vitest';
import { normalizeTime, parseTime } from './time';

test.each([
  ['2030-01-01T00:00:00Z', '2030-01-01T00:00:00Z'],
  ['2030-01-01T01:00:00+01:00', '2030-01-01T01:00:00+01:00'],
  ['2030-01-01T00:00:00,000000000+00:00', '2030-01-01T00:00:00.000Z'],
  [' 2030-01-01 00:00:00z\n', '2030-01-01T00:00:00.000Z'],
])('%j is read as a time', (text, normalized) => {
  expect([parseTime(text), normalizeTime(text)]).toEqual([Date.UTC(2030, 0), normalized]);
});

test.each(['', '1', 'tomorrow', '2030-01-01', '2030-01-01T00:00:00', '2030-13-01T00:00:00Z', undefined])(
  '%j is not a time',
  (text) => {
    expect([parseTime(text), normalizeTime(text)]).toEqual([undefined, undefined]);
  },
);
