import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch, diff } from './keyed-patch';

const byName = (list) => list.toSorted((a, b) => a.name.localeCompare(b.name));
const named = (fields, requiredKeys = ['name']) =>
  fc
    .uniqueArray(
      fc.record({ name: fc.constantFrom('a', 'b', '1', '__proto__'), ...fields }, { requiredKeys }),
      { selector: ({ name }) => name },
    )
    .map(byName);
const spec = fc
  .record(
    {
      containers: named(
        { image: fc.string(), args: fc.array(fc.string()), env: named({ value: fc.string() }) },
        ['name', 'env'],
      ),
      tolerations: fc.array(fc.record({ key: fc.string() })),
    },
    { requiredKeys: ['containers'] },
  )
  .map((value) => JSON.parse(JSON.stringify(value)));

test('a patch turns one spec into the other', () => {
  fc.assert(
    fc.property(spec, spec, (before, after) => {
      const result = applyPatch(before, JSON.parse(JSON.stringify(diff(before, after))));
      expect({
        ...result,
        containers: byName(result.containers).map((container) => ({
          ...container,
          env: byName(container.env),
        })),
      }).toEqual(after);
    }),
  );
});

test('what someone else added meanwhile is kept', () => {
  const patch = diff(
    { containers: [{ name: 'lab', image: 'a' }] },
    { containers: [{ name: 'lab', image: 'b' }] },
  );
  expect(
    applyPatch({ containers: [{ name: 'proxy' }, { name: 'lab', image: 'a', tty: true }] }, patch),
  ).toEqual({ containers: [{ name: 'proxy' }, { name: 'lab', image: 'b', tty: true }] });
});
