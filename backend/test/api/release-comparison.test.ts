// Tests the comparison itself, by changing a copy of what a release published.
import { describe, expect, test } from 'vitest';
import { apiBreaks, crdBreaks, flagBreaks } from '../support/releases/compare';
import { releases } from '../support/releases/fixtures';

const [, read] = releases().find(([name]) => name === '8a76981');

/** The breaks that `change` causes. It gets whatever `partsOf` picks from the copy. */
function breaksAfter(released, compare, partsOf, change) {
  const copy = structuredClone(released);
  change(partsOf(copy));
  return compare(released, copy);
}

const set = Object.assign;
const without = (list, item) => list.filter((other) => other !== item);
const containing = (text) => [expect.stringContaining(text)];

describe('the API', () => {
  const WORKBENCHES = '/api/v1/projects/{project}/workbenches';
  const whole = read('openapi');
  const changedPaths = ['/api/v1/me', WORKBENCHES, `${WORKBENCHES}/{name}/logs`];
  const released = {
    ...whole,
    paths: Object.fromEntries(changedPaths.map((path) => [path, whole.paths[path]])),
  };

  /** Replaces a `$ref` with a copy of its target, so that a change reaches one route only. */
  const inline = (document, holder, key) =>
    (holder[key] = structuredClone(document.components.schemas[holder[key].$ref.split('/').at(-1)]));

  function partsOf(document) {
    const route = document.paths[WORKBENCHES].post;
    const body = inline(document, route.requestBody.content['application/json'], 'schema');
    const answer = inline(document, route.responses[201].content['application/json'], 'schema');
    const logs = document.paths[`${WORKBENCHES}/{name}/logs`].get;
    return {
      paths: document.paths,
      route,
      body,
      answer,
      logs,
      previous: logs.parameters.find(({ name }) => name === 'previous'),
      sent: body.properties,
      got: answer.properties,
      variable: inline(document, body.properties.variables, 'items').properties,
      step: inline(document, answer.properties.steps, 'items').properties,
    };
  }
  const breaks = (change) => breaksAfter(released, apiBreaks, partsOf, change);

  test.each([
    ['GET /api/v1/me is gone', ({ paths }) => delete paths['/api/v1/me']],
    [`GET ${WORKBENCHES} is gone`, ({ paths }) => delete paths[WORKBENCHES].get],
    ['demands other access', ({ route }) => set(route, { 'x-access': 'signed-in' })],
    [
      '201 is gone',
      ({ route }) => set(route, { responses: { ...route.responses, 201: undefined, 200: {} } }),
    ],
    ['201 application/json is gone', ({ route }) => set(route.responses[201], { content: {} })],
    [
      'query.previous is gone',
      ({ logs, previous }) => set(logs, { parameters: without(logs.parameters, previous) }),
    ],
    ['query.previous is newly required', ({ previous }) => set(previous, { required: true })],
    [
      'query.page is newly required',
      ({ logs }) => logs.parameters.push({ in: 'query', name: 'page', required: true }),
    ],
    ['query.previous no longer accepts', ({ previous }) => set(previous, { schema: { type: 'number' } })],
    ['body is newly required', ({ logs }) => set(logs, { requestBody: { required: true } })],
    ['body application/json is gone', ({ route }) => delete route.requestBody],
    ['body.size is gone', ({ sent }) => delete sent.size],
    ['body.size is newly required', ({ body }) => body.required.push('size')],
    ['body.size no longer accepts string', ({ sent }) => set(sent.size, { type: 'number' })],
    ['body.idleMinutes no longer accepts null', ({ sent }) => sent.idleMinutes.anyOf.pop()],
    [
      'body.idleMinutes no longer accepts number',
      ({ sent }) => set(sent.idleMinutes.anyOf[0], { type: 'integer' }),
    ],
    ['body.idleMinutes has a stricter minimum', ({ sent }) => set(sent.idleMinutes.anyOf[0], { minimum: 1 })],
    [
      'body.idleMinutes has a stricter maximum',
      ({ sent }) => set(sent.idleMinutes.anyOf[0], { maximum: 60 }),
    ],
    ['body.size has a stricter minLength', ({ sent }) => set(sent.size, { minLength: 1 })],
    ['body.size has a stricter maxLength', ({ sent }) => set(sent.size, { maxLength: 62 })],
    ['body.mounts has a stricter maxItems', ({ sent }) => set(sent.mounts, { maxItems: 19 })],
    ['body.size has a stricter pattern', ({ sent }) => set(sent.size, { pattern: '^[a-z]+$' })],
    ['body.name has a stricter pattern', ({ sent }) => set(sent.name, { pattern: '^[a-z]+$' })],
    ['body.size accepts fewer values', ({ sent }) => set(sent.size, { enum: ['small'] })],
    ['body.variables[].kind accepts fewer values', ({ variable }) => variable.kind.enum.pop()],
    [
      'body.variables[].kind has another default',
      ({ variable }) => set(variable.kind, { default: 'secret' }),
    ],
    ['201.url is gone', ({ got }) => delete got.url],
    ['201.steps[].label is gone', ({ step }) => delete step.label],
    ['201.url became optional', ({ answer }) => set(answer, { required: without(answer.required, 'url') })],
    ['201.url may now be null', ({ got }) => set(got.url, { type: ['string', 'null'] })],
    ['201.name may now be null', ({ got }) => set(got, { name: { anyOf: [got.name, { type: 'null' }] } })],
    ['201.url may now be object', ({ got }) => set(got.url, { type: 'object' })],
    ['201.url may now be any', ({ got }) => set(got, { url: {} })],
    ['201.state has new values', ({ got }) => got.state.enum.push('Queued')],
    ['201.state has new values', ({ got }) => delete got.state.enum],
  ])('finds: %s', (expected, change) => {
    expect(breaks(change)).toEqual(containing(expected));
  });

  test.each([
    ['no change, with other schemas written in place', () => undefined],
    ['a new route', ({ paths }) => set(paths, { '/api/v1/new': { get: {} } })],
    ['a new method', ({ paths }) => set(paths[WORKBENCHES], { put: {} })],
    ['a new status', ({ route }) => set(route.responses, { 202: {} })],
    [
      'new wording',
      ({ route, got }) => [set(route, { summary: 'New' }), set(got.url, { description: 'New' })],
    ],
    ['a new optional parameter', ({ logs }) => logs.parameters.push({ in: 'query', name: 'page' })],
    ['a new optional request field', ({ sent }) => set(sent, { schedule: { type: 'string' } })],
    ['a request field that becomes optional', ({ body }) => body.required.pop()],
    ['a request field that accepts null', ({ sent }) => set(sent.size, { type: ['string', 'null'] })],
    ['wider bounds', ({ sent }) => set(sent.size, { maxLength: 100 })],
    ['a dropped pattern', ({ sent }) => delete sent.name.pattern],
    ['a new value in a request', ({ variable }) => variable.kind.enum.push('file')],
    ['a new answer field', ({ got, answer }) => [set(got, { more: {} }), answer.required.push('more')]],
    ['an answer field that is always there', ({ answer }) => answer.required.push('turnedOff')],
    ['an answer field that is never null', ({ got }) => set(got.owner, { type: 'string' })],
    ['a new value in an answer enum that is not fixed', ({ got }) => got.imageStatus.enum.push('Untried')],
  ])('allows %s', (_case, change) => {
    expect(breaks(change)).toEqual([]);
  });
});

describe('the CRDs', () => {
  const partsOf = (crds) => ({
    crds,
    settings: crds['settings.slipway.dev/v1'].properties.spec.properties,
    podSpec: crds['notebooks.kubeflow.org/v1'].properties.spec.properties.template.properties.spec,
  });

  test.each([
    ['viewers.kubeflow.org/v1beta1 is gone', ({ crds }) => delete crds['viewers.kubeflow.org/v1beta1']],
    ['spec.sizes is gone', ({ settings }) => delete settings.sizes],
    ['has a stricter maximum', ({ settings }) => set(settings.tensorboardsPerProject, { maximum: 5 })],
    ['drops unknown fields', ({ podSpec }) => delete podSpec['x-kubernetes-preserve-unknown-fields']],
  ])('finds: %s', (expected, change) => {
    expect(breaksAfter(read('crds'), crdBreaks, partsOf, change)).toEqual(containing(expected));
  });

  test('allows a new field', () => {
    const change = ({ settings }) => set(settings, { advisoryFeeds: { type: 'array' } });
    expect(breaksAfter(read('crds'), crdBreaks, partsOf, change)).toEqual([]);
  });
});

describe('the flags', () => {
  const partsOf = (commands) => ({ commands, serve: commands['slipway serve'] });

  test.each([
    ['slipway doctor is gone', ({ commands }) => delete commands['slipway doctor']],
    ['slipway serve --port is gone', ({ serve }) => delete serve['--port']],
    ['--port has another default', ({ serve }) => set(serve['--port'], { default: '80' })],
    ['--port has another variable', ({ serve }) => set(serve['--port'], { env: 'PORT' })],
    [
      '--port differs in whether it takes a value',
      ({ serve }) => set(serve['--port'], { takesValue: false }),
    ],
    ['--log-level accepts fewer values', ({ serve }) => serve['--log-level'].choices.pop()],
  ])('finds: %s', (expected, change) => {
    expect(breaksAfter(read('flags'), flagBreaks, partsOf, change)).toEqual(containing(expected));
  });

  test('allows a new flag and a new choice', () => {
    const change = ({ serve }) => [set(serve, { '--new': {} }), serve['--log-level'].choices.push('trace')];
    expect(breaksAfter(read('flags'), flagBreaks, partsOf, change)).toEqual([]);
  });
});
