import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogOf, keysOn, pullSpecFor, stream } from '../../../test/support/catalog';
import { chooseImage } from '../../server/api/images/choose-image';
import { listImages } from '../../server/api/images/list-images';
import { KEYS } from '../keys/keys';
import { evaluate } from './policy';
import { readStream } from './read-stream';

const context = { project: 'demo', purpose: 'workbench', use: 'new' };
const ask = (catalog, selection, { namespace = 'slipway', use = 'new' } = {}) => {
  const [name, tag] = selection.split(':');
  return evaluate(catalog, { ...context, use }, { namespace, stream: name, tag });
};
const failure = [{ type: 'ImportSuccess', status: 'False', message: 'manifest unknown' }];

const streams = [
  stream('lab', {
    good: {},
    RC1: {},
    stale: { conditions: failure },
    old: { annotations: { [KEYS.tagOutdated]: 'true' } },
    current: { annotations: { [KEYS.tagOutdated]: 'false' } },
    quiet: { annotations: { tags: 'python,hidden' } },
    broken: { builds: [], conditions: failure },
    pending: { builds: [] },
  }),
  stream('hidden', { 1: {} }, { annotations: { [KEYS.streamHidden]: 'true' } }),
  stream('off', { 1: {} }, { labels: { 'opendatahub.io/notebook-image': 'false' } }),
  stream('runtime', { 1: {} }, { labels: { 'opendatahub.io/runtime-image': 'true' }, local: true }),
  stream('unlabelled', { 1: {} }, { labels: {}, local: true }),
  stream('lab', { good: { builds: ['own'] } }, { namespace: 'demo' }),
  stream('lab', { good: {} }, { namespace: 'other' }),
];
const catalog = catalogOf(streams);

test.each(['lab:good', 'lab:stale', 'lab:current'])('%s is offered', (selection) => {
  expect(ask(catalog, selection).build.pullSpec).toBe(pullSpecFor(selection));
});

test.each([
  ['lab:old', /outdated/],
  ['lab:quiet', /hidden/],
  ['lab:broken', /could not be imported: manifest unknown/],
  ['lab:pending', /not been imported yet/],
  ['lab:absent', /has no tag absent/],
  ['hidden:1', /disabled/],
  ['off:1', /disabled/],
  ['runtime:1', /not in the catalog/],
  ['unlabelled:1', /not in the catalog/],
])('%s is refused', (selection, message) => {
  expect(ask(catalog, selection)).toMatchObject({ offered: false, message: expect.stringMatching(message) });
});

test('whoever has an outdated tag may start it again, but not a disabled one', () => {
  expect(ask(catalog, 'lab:old', { use: 'existing' }).offered).toBe(true);
  expect(ask(catalog, 'off:1', { use: 'existing' }).offered).toBe(false);
});

test('a project’s own stream needs the setting and never shadows the catalog', () => {
  const open = catalogOf(streams, { allowProjectStreams: true });
  expect(ask(catalog, 'lab:good', { namespace: 'demo' }).offered).toBe(false);
  expect(ask(open, 'lab:good', { namespace: 'other' }).offered).toBe(false);
  expect(chooseImage(open, context, { imageSelection: 'lab:good' }).build.pullSpec).toBe(
    pullSpecFor('lab:good'),
  );
  expect(
    chooseImage(open, context, { imageSelection: 'lab:good', imageNamespace: 'demo' }).build.pullSpec,
  ).toBe(pullSpecFor('own'));
});

test('a choice typed in another case finds its tag', () => {
  expect(chooseImage(catalog, context, { imageSelection: ' LAB:rc1 ' }).from).toEqual({
    namespace: 'slipway',
    stream: 'lab',
    tag: 'RC1',
  });
});

test('the list holds what is offered, and says why a tag is missing', () => {
  const [lab, ...others] = listImages(catalog, 'demo');
  expect(others).toEqual([]);
  expect(lab.tags.map(({ name }) => name).sort()).toEqual(['RC1', 'current', 'good', 'stale']);
  expect(lab.unavailableTags.map(({ name }) => name)).toEqual(['pending', 'broken']);
});

test('tags stay strings, and their order does not depend on the order written', () => {
  const recommended = { annotations: { [KEYS.tagRecommended]: 'true' } };
  const tags = [
    ['3.9', {}],
    ['3.10', {}],
    ['2025.2', {}],
    ['1.2', recommended],
    ['1.10', recommended],
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(tags, { minLength: tags.length }), (shuffled) => {
      expect(readStream(stream('lab', Object.fromEntries(shuffled))).tags.map(({ name }) => name)).toEqual([
        '1.10',
        '1.2',
        '2025.2',
        '3.10',
        '3.9',
      ]);
    }),
  );
});

test.each(['[{"name":"numpy"', 'null', '{}', '[1]'])('the package list %s costs only itself', (packages) => {
  const odd = stream('odd', { 1: { annotations: { [KEYS.tagPackages]: packages } } });
  const bare = { metadata: { namespace: 'slipway', name: 'bare', labels: odd.metadata.labels } };
  expect(listImages(catalogOf([odd, bare, stream('fine', { 1: {} })]), 'demo')).toMatchObject([
    { name: 'fine' },
    { name: 'odd', tags: [{ packages: [] }] },
  ]);
  expect(readStream(odd).problems).toEqual([expect.stringContaining(KEYS.tagPackages)]);
});

test('no annotation makes a stream unreadable', () => {
  const annotations = (target) =>
    fc.dictionary(fc.constantFrom(...keysOn(target)), fc.oneof(fc.string(), fc.json()));
  fc.assert(
    fc.property(annotations('stream'), annotations('tag'), (onStream, onTag) => {
      expect(
        readStream(stream('lab', { 1: { annotations: onTag } }, { annotations: onStream })).tags,
      ).toHaveLength(1);
    }),
  );
});
