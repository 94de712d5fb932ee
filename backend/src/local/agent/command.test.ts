import { expect, test } from 'vitest';
import { pathRewriter } from './mounts';
import { expand } from './variables';

test.each([
  ['$(A)/$(B)', 'one/$(B)'],
  ['$$(A)', '$(A)'],
  ['$$$(A)', '$one'],
  ['$(C)', '$(A)'],
  ['$A $(', '$A $('],
])('%s expands to %s', (text, expanded) => {
  expect(
    expand(
      text,
      new Map([
        ['A', 'one'],
        ['C', '$(A)'],
      ]),
    ),
  ).toBe(expanded);
});

test.each([
  ['/home/jovyan', '/root$&/home/jovyan'],
  ['--dir=/home/jovyan/work,b:/runs', '--dir=/root$&/home/jovyan/work,b:/root$&/runs'],
  ['/home/jovyan2 /x/runs s3://runs/a', '/home/jovyan2 /x/runs s3://runs/a'],
])('%s is rewritten to %s', (text, rewritten) => {
  expect(pathRewriter('/root$&', ['/home/jovyan', '/runs'])(text)).toBe(rewritten);
});
