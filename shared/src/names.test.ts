import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_NAME_LENGTH, NAME_PATTERN } from './name-rules';
import { deriveName } from './names';

test.each([
  ['2031', 'workbench-2031'],
  ['07_baseline', 'workbench-07-baseline'],
  ['torch-2.4', 'torch-2-4'],
  [' draft ', 'draft'],
  ['Прогноз', 'prognoz'],
  ['Größe & Maß', 'grosse-mass'],
  ['🚀', 'workbench'],
  ['$(HOME)', 'home'],
  ['x'.repeat(120), 'x'.repeat(47)],
])('%j becomes %s', (displayName, name) => {
  expect(deriveName(displayName, 'workbench', () => false)).toBe(name);
});

test('any text gives valid, distinct names, however often it is used', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 130, size: 'max' }), (displayName) => {
      const taken = new Set();
      for (let count = 1; count <= 12; count++) {
        const name = deriveName(displayName, 'workbench', (candidate) => taken.has(candidate));
        expect(name).toMatch(NAME_PATTERN);
        expect(name.length).toBeLessThanOrEqual(MAX_NAME_LENGTH);
        expect(taken.add(name).size).toBe(count);
      }
    }),
  );
});
