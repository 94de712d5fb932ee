// External controllers replace the Pod at any change of the spec. Under them, an edit of a running workload is kept in
// an annotation until the next start.
import { isDeepStrictEqual } from 'node:util';
import { applyPatch, diff } from '../../lib/kube/keyed-patch';
import type { KubeObject } from '../../lib/kube/objects';
import { KEYS, keysThatAffectStart, readAnnotation } from '../keys/keys';
import { annotate } from './annotate';

/** These annotations describe the spec's image, so they are deferred together with the spec. */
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

/** Applies the pending edit to a copy of the resource. Returns the same object if there is no pending edit. */
export function withPendingEdit<R extends Resource>(resource: R): R {
  const patch = readAnnotation(resource, 'pendingEdit');
  if (!patch) return resource;
  const saved = structuredClone(resource);
  setPart(saved, applyPatch(partOf(resource), patch) as Part, undefined);
  return saved;
}

/** Resets the draft's spec and image annotations to those of `live`, and stores the difference as the pending edit. */
export function deferEdit(draft: Resource, live: Resource): void {
  const [running, saved] = [partOf(live), partOf(draft)];
  setPart(
    draft,
    running,
    isDeepStrictEqual(running, saved) ? undefined : JSON.stringify(diff(running, saved)),
  );
}
