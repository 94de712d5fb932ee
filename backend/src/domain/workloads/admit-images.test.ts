import { expect, test } from 'vitest';
import { catalogOf, digestFor, pullSpecFor, stream } from '../../../test/support/catalog';
import { kind, notebook, triggers } from '../../../test/support/resources';
import { KEYS } from '../keys/keys';
import { admitImages } from './admit-images';

const INTERNAL = 'registry.cluster.test:5000/slipway/lab';
const streams = [
  stream('lab', { 1: { builds: ['new', 'old'] }, 2: {} }, { repository: INTERNAL }),
  stream('own', { 1: {} }, { namespace: 'demo', labels: {}, local: true }),
  stream('secret', { 1: {} }, { namespace: 'other' }),
];
const catalog = catalogOf(streams, {
  allowProjectStreams: true,
  sidecarImages: ['tools.test/proxy', 'tools.test/agent:1'],
});
const admit = (images, annotations, namespace = 'demo') =>
  admitImages(
    kind,
    notebook(
      namespace,
      'n',
      images.map((image, index) => ({ name: index ? `side${index}` : 'n', image })),
      annotations,
    ),
    catalog,
  );
const selected = { [KEYS.selection]: 'lab:1' };

test.each([
  ['the selection with a trigger', 'lab:1', triggers(['n', 'lab:1', 'slipway']), pullSpecFor('new')],
  ['a blank with a trigger', ' ', triggers(['n', 'lab:1', 'slipway']), pullSpecFor('new')],
  ['a blank with the annotation', ' ', selected, pullSpecFor('new')],
  ['a bare tag with the annotation', ':1', selected, pullSpecFor('new')],
  ['a stream beside it', 'own:1', {}, pullSpecFor('own:1')],
  ['an earlier build', pullSpecFor('old'), selected, pullSpecFor('old')],
  ['the internal name', `${INTERNAL}:1`, {}, `${INTERNAL}:1`],
  ['an internal build', `${INTERNAL}@${digestFor('old')}`, {}, `${INTERNAL}@${digestFor('old')}`],
])('runs %s', (_form, image, annotations, expected) => {
  expect(admit([image], annotations).images[0].image).toBe(expected);
});

test.each([
  ['a foreign image', ['ubuntu:24.04'], {}, /not offered/],
  ['a foreign image that claims a selection', ['ubuntu:24.04'], selected, /not offered/],
  ['a foreign image with a trigger', ['ubuntu:24.04'], triggers(['n', 'lab:1', 'slipway']), /must agree/],
  ['an offered digest from another registry', [`evil.test/lab@${digestFor('new')}`], {}, /not offered/],
  ['a trigger outside the catalog', [' '], triggers(['n', 'secret:1', 'other']), /outside the catalog/],
  ['a foreign sidecar', ['lab:1', 'tools.test/agent:2'], selected, /container side1/],
  ['an allowed sidecar as the main image', ['tools.test/proxy:1'], {}, /not offered/],
  [
    'a blank with a malformed trigger',
    [' '],
    { 'image.openshift.io/triggers': '[{' },
    /no image.*not a JSON list/,
  ],
  ['no container', [], {}, /no container/],
])('refuses %s', (_form, images, annotations, message) => {
  expect(admit(images, annotations).refusal).toMatch(message);
});

test('sidecars are allowed by repository or exactly', () => {
  expect(admit(['lab:1', 'tools.test/proxy:9', 'tools.test/agent:1'], selected).images).toHaveLength(3);
});

test('outside projects anything runs as written, and any stream resolves', () => {
  expect(admit(['ubuntu:24.04'], {}, 'elsewhere').images[0].image).toBe('ubuntu:24.04');
  expect(admit([' '], triggers(['n', 'secret:1', 'other']), 'elsewhere').images[0].image).toBe(
    pullSpecFor('secret:1'),
  );
});
