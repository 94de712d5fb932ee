import { expect, test } from 'vitest';
import { withCurrentLabels } from './renamed-params';

test.each([
  ['use=Orphaned&q=data', 'use=Not+attached&q=data'],
  ['sort=for&order=desc', 'sort=used+for&order=desc'],
  ['size=Its+own&idle+time=Not+known', 'size=No+named+size&idle+time=Unknown'],
  ['q=Orphaned', 'q=Orphaned'],
])('the bookmark ?%s is read as ?%s', (bookmark, current) => {
  expect(withCurrentLabels(new URLSearchParams(bookmark)).toString()).toBe(current);
});
