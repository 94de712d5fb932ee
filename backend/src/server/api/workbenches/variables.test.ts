import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEnvFile } from './env-file';
import { describeVariables, setVariables } from './variables';

/** What a kubelet does to a value. */
const expand = (text) => text.replace(/\$\$|\$\(HOME\)/g, (match) => (match === '$$' ? '$' : '/home'));

test('any plain value reaches the container, and reads back, as it was typed', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('$', '(', ')', 'HOME', '$(HOME)', '\n', ' ') }),
      (value) => {
        const draft = { metadata: { name: 'n' } };
        const variables = [{ name: 'A', kind: 'plain', value }];
        setVariables(draft, variables, 'unused');
        const [container] = draft.spec.template.spec.containers;
        expect(expand(container.env[0].value)).toBe(value);
        expect(describeVariables(draft, container, {})).toEqual(variables);
      },
    ),
  );
});

const ITEMS = [
  { name: 'A', value: 'one two' },
  { name: 'B', value: 'x=y#z' },
];

test.each([
  'A=one two\nB="x=y#z"',
  '\uFEFFA=one two\r\nB="x=y#z"\r\n',
  "# note\n\nexport A = 'one two' # why\n  B='x=y#z'\n",
])('the .env file %j', (text) => {
  expect(readEnvFile(text)).toEqual({ items: ITEMS, ignoredLines: [] });
});

test('a value may span lines, and a line that is not understood is reported', () => {
  expect(readEnvFile('KEY="first\nsecond"\njust words\nB=1')).toEqual({
    items: [
      { name: 'KEY', value: 'first\nsecond' },
      { name: 'B', value: '1' },
    ],
    ignoredLines: [3],
  });
});

test('UTF-16 is refused with the way out', () => {
  expect(() => readEnvFile(Buffer.from('\uFEFFA=1', 'utf16le').toString())).toThrow(/Save it as UTF-8/);
});
