// Holds Slipway's reading of a pod spec to the API server's.
import { parseQuantity } from '@slipway/shared/quantity';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { POD_SPEC } from '../../src/domain/workloads/pod-fields/pod';
import { resourceQuota } from '../support/kube-objects';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();

/** The paths at which an OpenAPI schema and a rule disagree. A refused field is classified with all that is in it. */
function differences(schemas, given, rule, path) {
  const reference = given.$ref ?? given.allOf?.[0].$ref;
  const schema = reference ? schemas[reference.split('/').at(-1)] : given;
  if (!rule) return [`${path} is not classified`];
  if (rule.type === 'refused') return [];
  if (schema.items)
    return rule.type === 'list' ? differences(schemas, schema.items, rule.of, path) : [`${path} is a list`];
  if (schema.additionalProperties)
    return rule.type === 'map'
      ? differences(schemas, schema.additionalProperties, rule.of, path)
      : [`${path} is a map`];
  if (!schema.properties) {
    const examples = (schema.oneOf ?? [schema]).map(
      ({ type }) => ({ string: 'a', integer: 1, number: 0.5, boolean: true })[type],
    );
    return examples.every((example) => rule.accepts?.(example)) ? [] : [`${path} has another type`];
  }
  // Of a template's metadata, only the labels and annotations are allowed.
  const fields = reference?.endsWith('ObjectMeta')
    ? ['labels', 'annotations']
    : Object.keys(schema.properties);
  return [
    ...fields.flatMap((field) =>
      differences(schemas, schema.properties[field], rule.fields?.[field], `${path}.${field}`),
    ),
    ...Object.keys(rule.fields ?? {}).flatMap((field) =>
      fields.includes(field) ? [] : `${path}.${field} does not exist`,
    ),
  ];
}

test('every field of a pod spec that the API server knows is classified, with its type', async () => {
  const { schemas } = (await driver.kube.request('GET', '/openapi/v3/api/v1')).components;
  const podSpec = schemas['io.k8s.api.core.v1.PodSpec'];
  expect(differences(schemas, podSpec, POD_SPEC, 'spec')).toEqual([]);

  podSpec.properties.added = { type: 'string' };
  expect(differences(schemas, podSpec, POD_SPEC, 'spec')).toEqual(['spec.added is not classified']);
});

test('an amount is read as the API server reads it, or not at all', async () => {
  async function readByApiServer(amount) {
    const path = `/api/v1/namespaces/${suite.project}/resourcequotas`;
    const body = resourceQuota(suite.project, 'probe', { cpu: amount });
    return driver.kube.request('POST', path, { body, query: { dryRun: 'All' } }).then(
      ({ spec }) => spec.hard.cpu,
      () => undefined,
    );
  }
  const pieces = fc.tuple(
    fc.constantFrom('', '', ' ', '+', '\u00a0'),
    fc.constantFrom('0', '1', '60', '007', '1.5', '.5', '2.', '1,5', '1_0', '0x10', ''),
    fc.constantFrom(
      '',
      '',
      'm',
      'k',
      'K',
      'M',
      'Gi',
      'GB',
      'gi',
      'e2',
      'E2',
      'e-1',
      'e+2',
      'E',
      'e',
      'Ki',
      ' Gi',
      'e2Gi',
    ),
    fc.constantFrom('', '', ' ', '\u00a0'),
  );
  let readable = 0;
  for (const amount of new Set(fc.sample(pieces, 400).map((parts) => parts.join('')))) {
    const [ours, canonical] = [parseQuantity(amount), await readByApiServer(amount)];
    // The API server reads a unit with no number as 0. Slipway refuses that.
    if (ours === undefined) expect([undefined, '0'], JSON.stringify(amount)).toContain(canonical);
    // It rounds up to a thousandth.
    else
      expect(Math.ceil(ours * 1000), JSON.stringify(amount)).toBe(
        Math.round(parseQuantity(canonical) * 1000),
      );
    readable += ours !== undefined;
  }
  expect(readable).toBeGreaterThan(50);
});
