// The only code that asks for a start or a stop. Both functions are pure: they return the resource to save.
import { timestamp, type Scalable } from '../../lib/kube/objects';
import type { Catalog } from '../catalog/catalog';
import { KEYS, readAnnotation } from '../keys/keys';
import { admitImages } from './admit-images';
import { annotate } from './annotate';
import { lastStart } from './start-record';
import { isLocked, isStopped, type Resource, type WorkloadKind } from './workload-kind';

export interface StartContext {
  catalog: Catalog;
  /** The workload's StatefulSet or Deployment, if it has one. */
  child: Scalable | undefined;
  now: Date;
}

export interface StartRefusal {
  reason: 'TurnedOff' | 'NotOffered';
  message: string;
}

/** Asks for a new Pod, whether the workload is stopped or running. Refuses if the catalog does not offer its images. */
export function requestStart<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
  { catalog, child, now }: StartContext,
): { resource: R } | { refusal: StartRefusal } {
  const turnedOff = kind.controller.turnedOff?.lifeCycle;
  if (turnedOff) return { refusal: { reason: 'TurnedOff', message: turnedOff } };

  const draft = structuredClone(resource);
  kind.controller.prepareStart?.(kind, draft, catalog, now);
  const admission = admitImages(kind, draft, catalog, {
    started: lastStart(draft, child)?.images,
    now: now.getTime(),
  });
  if ('refusal' in admission) return { refusal: { reason: 'NotOffered', message: admission.refusal } };
  annotate(draft, {
    ...(!isLocked(draft) && { [KEYS.stopped]: undefined }),
    [KEYS.stopCause]: undefined,
    [KEYS.startRequest]: now.toISOString(),
  });
  return { resource: draft };
}

/** Who or what stopped a workload. Kubeflow's stop annotation holds only the time. */
export interface StopCause {
  reason: string;
  message: string;
}

/** Changes annotations only. A workload that is stopped already keeps the time and cause of that stop. */
export function requestStop<R extends Resource>(resource: R, cause: StopCause, now: Date): R {
  if (isStopped(resource)) return resource;
  const at = timestamp(now);
  const draft = structuredClone(resource);
  annotate(draft, { [KEYS.stopped]: at, [KEYS.stopCause]: JSON.stringify({ at, ...cause }) });
  return draft;
}

/** Ignores a cause that was recorded for an earlier stop. */
export function stopCauseOf(resource: Resource): StopCause {
  const recorded = readAnnotation(resource, 'stopCause');
  return recorded && recorded.at === resource.metadata.annotations?.[KEYS.stopped]
    ? recorded
    : { reason: 'Stopped', message: 'Stopped from outside Slipway.' };
}
