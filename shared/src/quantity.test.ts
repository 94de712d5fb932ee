import { expect, test } from 'vitest';
import { formatBytes, parseQuantity, parseAmount } from './quantity';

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

test.each([
  ['20 GiB', 'bytes', '20Gi'],
  [' 20gi\r\n', 'bytes', '20Gi'],
  ['1.50 GB', 'bytes', '1.5G'],
  ['512M', 'bytes', '512M'],
  ['.25', 'cpu', '0.25'],
  ['2 Cores', 'cpu', '2'],
  ['250m', 'cpu', '250m'],
])('%j is read as %s %s', (text, measure, quantity) => {
  expect(parseAmount(text, measure)).toEqual({ quantity });
});

test.each([
  ['30', 'bytes', /30Gi/],
  ['512m', 'bytes', /512Mi/],
  ['1,5', 'cpu', /1\.5/],
  ['0Gi', 'bytes', /more than 0/],
  ['-1', 'cpu', /such as/],
  ['2Gi', 'cpu', /not a unit of CPU/],
])('%j as %s is refused with a suggestion', (text, measure, message) => {
  expect(parseAmount(text, measure).error).toMatch(message);
});
