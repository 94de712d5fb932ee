// Stock controllers replace the Pod at any change of the spec. Beside them, an edit of running work waits in an annotation.
import { isDeepStrictEqual } from 'node:util';
import { applyPatch, diff } from '../../lib/kube/keyed-patch';
import type { KubeObject } from '../../lib/kube/objects';
import { KEYS, keysThatAffectStart, readAnnotation } from '../keys/keys';
import { annotate } from './annotate';

/** These say what the spec's image is, so they wait with it. */
const IMAGE_KEYS = keysThatAffectStart('hashed', 'compared', 'describes-image');

type Resource = KubeObject & { spec?: unknown };

interface Part {
  spec?: unknown;
  annotations?: Record<string, string | undefined>;
}

function partOf({ spec, metadata }: Resource): Part {
  const annotations = Object.fromEntries(IMAGE_KEYS.map((key) => [key, metadata.annotations?.[key]]));
  return JSON.parse(JSON.stringify({ spec, annotations })) as Part;
}

function setPart(draft: Resource, { spec, annotations }: Part, pending: string | undefined): void {
  draft.spec = spec;
  annotate(draft, {
    ...Object.fromEntries(IMAGE_KEYS.map((key) => [key, annotations?.[key]])),
    [KEYS.pendingEdit]: pending,
  });
}

/** The resource as its owner last saved it. It is the same object if no edit waits. */
export function withPendingEdit<R extends Resource>(resource: R): R {
  const patch = readAnnotation(resource, 'pendingEdit');
  if (!patch) return resource;
  const saved = structuredClone(resource);
  setPart(saved, applyPatch(partOf(resource), patch) as Part, undefined);
  return saved;
}

/** Moves whatever would restart `live` out of the draft, and into the annotation. */
export function deferEdit(draft: Resource, live: Resource): void {
  const [running, saved] = [partOf(live), partOf(draft)];
  setPart(
    draft,
    running,
    isDeepStrictEqual(running, saved) ? undefined : JSON.stringify(diff(running, saved)),
  );
}
