// Parses `image.openshift.io/triggers` exactly as OpenShift's trigger controller does, including its quirks.
import { z } from 'zod';
import { allContainers, namespaceOf, type KubeObject, type PodSpec } from '../../lib/kube/objects';
import { KEYS } from '../keys/keys';
import type { TagRef } from './image-stream';

const FIELD_PATH_PREFIX = 'spec.template.spec.';

export interface Trigger {
  container: string;
  from: TagRef;
  paused: boolean;
}

export type TriggerError = 'invalid-json' | 'duplicate' | 'invalid-path' | 'no-such-container';

export const TRIGGER_ERRORS: Record<TriggerError, string> = {
  'invalid-json': 'is not a JSON list of triggers (“paused” must be true or false, without quotes)',
  duplicate: 'has two entries with the same fieldPath',
  'invalid-path': 'has a fieldPath that does not end in a container’s image',
  'no-such-container': 'has a fieldPath that matches no container',
};

/** Go's JSON decoder matches keys in any letter case, and takes `null` as unset. */
const goStruct = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) =>
      typeof value === 'object' && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value ?? {}).map(([key, field]) => [key.toLowerCase(), field]))
        : value,
    z.object(shape),
  );

const entriesSchema = z
  .array(
    goStruct({
      from: goStruct({ name: z.string().nullish(), namespace: z.string().nullish() }).optional(),
      fieldpath: z.string().nullish(),
      paused: z.boolean().nullish(),
    }),
  )
  .nullable();

function parseEntries(text: string) {
  try {
    return entriesSchema.parse(JSON.parse(text)) ?? [];
  } catch {
    return undefined;
  }
}

/** The path is matched as a string: it only looks like JSONPath. */
function containerAt(path: string, spec: PodSpec): { container: string } | { error: TriggerError } {
  const [, list, selector = ''] = /^(containers|initContainers)\[([^\]]*)\]\.?image$/.exec(path) ?? [];
  if (!list) return { error: 'invalid-path' };
  const name = selector.replace(/^\?\(@\.name=="/, '').replace(/"\)$/, '');
  const container = /^[+-]?\d+$/.test(selector)
    ? (list === 'containers' ? spec.containers : spec.initContainers)?.[Number(selector)]
    : allContainers(spec).find((candidate) => name !== selector && candidate.name === name);
  return container ? { container: container.name } : { error: 'no-such-container' };
}

/**
 * Returns the object's triggers, or none if any entry has an error. As in OpenShift, a bad `fieldPath` is an error only
 * if the entry is not paused and its tag resolves, which `resolves` reports.
 */
export function readTriggers(
  object: KubeObject,
  spec: PodSpec,
  resolves: (from: TagRef) => boolean,
): { triggers: Trigger[]; error?: TriggerError } {
  const entries = parseEntries(object.metadata.annotations?.[KEYS.triggers] ?? '[]');
  if (!entries) return { triggers: [], error: 'invalid-json' };
  if (new Set(entries.map((entry) => entry.fieldpath ?? '')).size < entries.length)
    return { triggers: [], error: 'duplicate' };

  const triggers: Trigger[] = [];
  for (const entry of entries) {
    const [, stream, tag] = /^([^:]*):(.*)$/s.exec(entry.from?.name ?? '') ?? [];
    if (stream === undefined || !entry.fieldpath?.startsWith(FIELD_PATH_PREFIX)) continue;
    const from = { namespace: entry.from?.namespace || namespaceOf(object), stream, tag: tag || 'latest' };
    const paused = entry.paused ?? false;
    const target = containerAt(entry.fieldpath.slice(FIELD_PATH_PREFIX.length), spec);
    if ('container' in target) triggers.push({ container: target.container, from, paused });
    else if (!paused && resolves(from)) return { triggers: [], error: target.error };
  }
  return { triggers };
}

export function writeTriggers(triggers: Trigger[], spec: PodSpec): string {
  return JSON.stringify(
    triggers.map(({ container, from, paused }) => {
      const list = spec.initContainers?.some(({ name }) => name === container)
        ? 'initContainers'
        : 'containers';
      return {
        from: { kind: 'ImageStreamTag', name: `${from.stream}:${from.tag}`, namespace: from.namespace },
        fieldPath: `${FIELD_PATH_PREFIX}${list}[?(@.name=="${container}")].image`,
        paused,
      };
    }),
  );
}
