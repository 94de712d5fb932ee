// Clients, scripts and stored objects that worked with a release must still work.
import { beforeAll, describe, expect, test } from 'vitest';
import { ENTRY } from '../support/launch';
import { apiBreaks, crdBreaks, crdSchemas, flagBreaks } from '../support/releases/compare';
import { releases } from '../support/releases/fixtures';
import { readFlags } from '../support/releases/flags';
import { driver } from '../support/suite';

let openapi, crds, flags;
beforeAll(async () => {
  [openapi, crds, flags] = await Promise.all([
    driver.api('GET', 'openapi.json').then(({ body }) => body),
    driver.list('customresourcedefinitions'),
    readFlags(ENTRY),
  ]);
});

describe.each(releases())('compared with %s', (_release, read) => {
  test('the API is compatible', () => {
    expect(apiBreaks(read('openapi'), openapi)).toEqual([]);
  });

  test('the CRDs accept all that they accepted', () => {
    expect(crdBreaks(read('crds'), crdSchemas(crds))).toEqual([]);
  });

  test('the commands keep their flags', () => {
    expect(flagBreaks(read('flags'), flags)).toEqual([]);
  });
});
