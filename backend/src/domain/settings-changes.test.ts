import { expect, test } from 'vitest';
import { nextSettingsChanges, unchangedSince } from './settings-changes';

const idle = (maxMinutes) => ({ defaultMinutes: 0, maxMinutes, gpuMinutes: 0 });
const after = (recorded, maxMinutes, digests, now) =>
  nextSettingsChanges(
    recorded,
    { workbenchIdle: idle(maxMinutes), blockedDigests: digests.map((digest) => ({ digest })) },
    now,
  );

test.each([
  ['a first limit', 0, 60, 9],
  ['a shorter limit', 60, 30, 9],
  ['the same limit', 60, 60, 1],
  ['a longer limit', 60, 120, 1],
  ['no limit', 60, 0, 1],
])('when the idle limits were last lowered, after %s', (_case, before, now, expected) => {
  expect(after(unchangedSince(idle(before), 1), now, [], 9).idleLoweredAt).toBe(expected);
});

test('a block keeps its first time, until it is lifted', () => {
  const first = after(unchangedSince(idle(0), 1), 0, ['a'], 2);
  expect(after(first, 0, ['a', 'b'], 3).blockedAt).toEqual({ a: 2, b: 3 });
  expect(after(after(first, 0, [], 3), 0, ['a'], 4).blockedAt).toEqual({ a: 4 });
});
