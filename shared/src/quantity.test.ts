import { expect, test } from 'vitest';
import { formatBytes, parseQuantity } from './quantity';

test.each([
  ['0.25', '250m'],
  ['1.5Gi', '1536Mi'],
  ['1e3', '1k'],
  [2, '2000m'],
])('%s equals %s', (a, b) => {
  expect(parseQuantity(a)).toBeGreaterThan(0);
  expect(parseQuantity(a)).toBe(parseQuantity(b));
});

test.each(['', 'Gi', '1,5', '1 Gi', '1gi', undefined])('%j is not a quantity', (text) => {
  expect(parseQuantity(text)).toBeUndefined();
});

test('bytes are shown in the unit that fits', () => {
  expect(['512Mi', '1536Mi', '2Ti'].map((text) => formatBytes(parseQuantity(text)))).toEqual([
    '512 MiB',
    '1.5 GiB',
    '2 TiB',
  ]);
});
