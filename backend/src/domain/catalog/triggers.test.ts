import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KEYS } from '../keys/keys';
import { resolveTag } from './resolve';
import cases from './trigger-cases.json';
import { readTriggers, writeTriggers } from './triggers';

const { workload, streams } = cases.fixtures;
const byId = (list) => list.map((entry) => [entry.id, entry]);
const resolve = ({ namespace, stream, tag }) =>
  resolveTag(
    streams.find(({ metadata }) => metadata.namespace === namespace && metadata.name === stream),
    tag,
  );
const annotated = (text) => ({
  metadata: { name: 'w', namespace: workload.namespace, annotations: { [KEYS.triggers]: text } },
});
const read = (object) => readTriggers(object, workload.podSpec, (from) => resolve(from) !== undefined);

describe('as OpenShift', () => {
  test.each(byId(cases.resolution))('resolves %s', (_id, { input, expected }) => {
    expect(resolveTag(input.stream, input.tag) ?? null).toBe(expected.pullSpec);
  });

  test.each(byId(cases.fieldPath))('matches the path %s', (_id, { input, expected }) => {
    const { triggers, error } = read(
      annotated(JSON.stringify([{ from: { kind: 'ImageStreamTag', name: 'scipy:2026.1' }, ...input }])),
    );
    expect({
      outcome: error ?? (triggers.length ? 'match' : 'skipped'),
      container: triggers[0]?.container,
    }).toEqual(expected);
  });

  test.each(byId(cases.annotation))('applies the annotation %s', (_id, { input, expected }) => {
    const holder = annotated(input.annotation);
    const { triggers, error = null } = read(
      input.location === 'metadata' ? holder : { ...annotated(undefined), spec: { template: holder } },
    );
    const fired = triggers.filter(({ paused, from }) => !paused && resolve(from));
    expect(Object.fromEntries(fired.map(({ container, from }) => [container, resolve(from)]))).toEqual(
      expected.changes,
    );
    expect(error).toBe(expected.error);
  });

  test('keys match in any case, and null is unset', () => {
    const text =
      '[{"FROM":{"Name":"scipy:latest","namespace":null},"FieldPath":"spec.template.spec.containers[0].image","paused":null}]';
    expect(read(annotated(text)).triggers).toEqual([
      { container: 'lab', from: { namespace: 'team-oak', stream: 'scipy', tag: 'latest' }, paused: false },
    ]);
  });

  test.each(['', '{}', '[1]'])('%j is an error', (text) => {
    expect(read(annotated(text)).error).toBe('invalid-json');
  });
});

test('what is written reads back the same', () => {
  const word = fc.stringMatching(/^[a-z0-9][a-z0-9.-]{0,12}$/);
  const trigger = fc.record({
    container: fc.constantFrom('setup', 'lab', 'proxy'),
    from: fc.record({ namespace: word, stream: word, tag: word }),
    paused: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.uniqueArray(trigger, { selector: ({ container }) => container }), (triggers) => {
      expect(read(annotated(writeTriggers(triggers, workload.podSpec)))).toEqual({ triggers });
    }),
  );
});

test('no annotation makes the reader throw', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => Array.isArray(read(annotated(text)).triggers)),
  );
});
