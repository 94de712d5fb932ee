import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');
const page = readFileSync(join(root, 'docs/architecture.md'), 'utf8');

test('every source file that docs/architecture.md names exists', () => {
  const files = page.match(/(?<=`)[\w/.-]+\.(tsx?|js)(?=`)/g);
  expect(files.length).toBeGreaterThan(20);
  expect(
    files.filter((file) => !['.', 'backend/src'].some((base) => existsSync(join(root, base, file)))),
  ).toEqual([]);
});

test.each(['', 'server', 'domain', 'lib'])('it names every folder in backend/src/%s', (parent) => {
  const folders = readdirSync(join(root, 'backend/src', parent), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(folders.map(({ name }) => name).filter((name) => !page.includes(` ${name}/`))).toEqual([]);
});
