// Stock controllers replace the Pod at any change of the spec. Beside them, an edit of running work waits in an annotation.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { jsonAnnotation } from '../../lib/kube/annotations';
import { applyPatch, diff } from '../../lib/kube/keyed-patch';
import type { KubeObject } from '../../lib/kube/objects';
import { TRIGGERS } from '../catalog/triggers';
import { KEYS } from '../keys';
import { annotate } from './annotate';

export const PENDING_EDIT = 'slipway.dev/pending-edit';

/** These say what the spec's image is, so they wait with it. */
const IMAGE_KEYS = [
  KEYS.selection,
  KEYS.imageNamespace,
  KEYS.imageDisplayName,
  KEYS.buildCommit,
  KEYS.pin,
  TRIGGERS,
];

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
    [PENDING_EDIT]: pending,
  });
}

const patchSchema = z.object({
  spec: z.unknown().optional(),
  annotations: z.record(z.string(), z.string().nullable()).optional(),
});

/** The resource as its owner last saved it. It is the same object if no edit waits. */
export function withPendingEdit<R extends Resource>(resource: R): R {
  const patch = jsonAnnotation(resource, PENDING_EDIT, patchSchema);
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
