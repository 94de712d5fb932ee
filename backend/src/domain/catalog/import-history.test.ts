import { expect, test } from 'vitest';
import { allowsHost, allowsRepository } from '../../lib/registry/allowed-registries';
import { isImportRequested, MAX_HISTORY, recordImport, trimHistory } from './import-history';

const tag = { name: '1', from: { kind: 'DockerImage', name: 'a.test/lab:1' } };
const found = (image, repository = 'a.test/lab') => ({
  image,
  dockerImageReference: `${repository}@${image}`,
});
const after = (...outcomes) =>
  outcomes.reduce((status, result, index) => recordImport(tag, status, result, 1, `t${index}`), undefined);

test('a new digest goes to the front, and the same one changes nothing', () => {
  expect(after(found('a'), found('b')).items.map(({ image }) => image)).toEqual(['b', 'a']);
  expect(after(found('a'), found('a'))).toEqual(after(found('a')));
});

test('the same digest from another repository is replaced in place', () => {
  expect(after(found('a'), found('a', 'b.test/lab')).items).toEqual([
    { ...found('a', 'b.test/lab'), created: 't0', generation: 1 },
  ]);
});

test('history is capped, but keeps builds that are in use', () => {
  const long = after(...Array.from({ length: 30 }, (_, index) => found(`d${index}`)));
  const kept = trimHistory({}, [long], (digest) => digest === 'd0')[0].items.map(({ image }) => image);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([MAX_HISTORY + 1, 'd29', 'd0']);
});

test('a failure keeps the last build, and a success clears it', () => {
  const failure = { reason: 'NotFound', message: 'gone' };
  expect(after(found('a'), failure)).toMatchObject({
    items: [{ image: 'a' }],
    conditions: [{ type: 'ImportSuccess', status: 'False', ...failure }],
  });
  expect(after(failure, failure)).toEqual(after(failure));
  expect(after(failure, found('a')).conditions).toBeUndefined();
});

test('only a new source or a higher generation asks for an import', () => {
  const status = after(found('a'));
  expect(
    isImportRequested(
      {
        ...tag,
        annotations: { a: 'b' },
        importPolicy: { scheduled: true },
        referencePolicy: { type: 'Local' },
      },
      status,
    ),
  ).toBe(false);
  expect(isImportRequested({ ...tag, from: { ...tag.from, name: 'a.test/lab:2' } }, status)).toBe(true);
  expect(isImportRequested({ ...tag, generation: 2 }, status)).toBe(true);
});

test.each([
  ['quay.io', 'quay.io', 'any/thing', true],
  [' HTTPS://Quay.io/team/ ', 'quay.io', 'team/lab', true],
  ['quay.io/team', 'quay.io', 'team-b/lab', false],
  ['quay.io', 'quay.io.example.org', 'lab', false],
  ['quay.io', 'quay.io:8443', 'lab', false],
  ['*.example.org', 'eu.example.org', 'lab', true],
  ['*.example.org', 'badexample.org', 'lab', false],
])('the entry %j and %s/%s: %s', (entry, registry, path, allowed) => {
  expect(allowsRepository([entry], registry, path)).toBe(allowed);
});

test('Docker Hub brings its token service, and nothing else does', () => {
  expect(allowsHost(['docker.io/jupyter'], 'auth.docker.io')).toBe(true);
  expect(allowsHost(['quay.io'], 'auth.docker.io')).toBe(false);
});
