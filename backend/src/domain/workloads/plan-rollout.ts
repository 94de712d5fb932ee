// Decides what a workload's StatefulSet or Deployment should hold. This keeps running work from being restarted: the
// pod template of a running workload changes only at a start or restart.
import { allContainers, type PodTemplate, type Scalable } from '../../lib/kube/objects';
import type { Catalog } from '../catalog/catalog';
import { normalizePullSpec } from '../catalog/resolve';
import { KEYS } from '../keys/keys';
import { admitImages, type ContainerImage } from './admit-images';
import { hasNewRequest, lastStart, specHash, withNewImages, type StartRecord } from './start-record';
import { isLocked, isStopped, type Resource, type WorkloadKind } from './workload-kind';

export interface Rollout {
  replicas: 0 | 1;
  template: PodTemplate;
  record: StartRecord;
}

export interface BlockedReason {
  reason: string;
  message: string;
}

export interface Plan {
  /** Undefined if nothing should be written. */
  rollout?: Rollout;
  starts?: boolean;
  /** Why a requested start was refused. */
  refusal?: BlockedReason;
  /** The containers whose image someone changed on the StatefulSet or Deployment, and that this plan changes back. */
  restored?: ContainerImage[];
}

export interface RolloutInput<R extends Resource> {
  kind: WorkloadKind<R>;
  resource: R;
  child?: Scalable;
  /** Whether the main container is running. If it is not, an edit has no work to interrupt. */
  mainRunning: boolean;
  /** The template that a start would use, with images as written. */
  template: (images: ContainerImage[]) => PodTemplate;
  unsupportedReason?: BlockedReason;
  catalog: Catalog;
  now: string;
}

function withImages(template: PodTemplate, images: ContainerImage[]): PodTemplate {
  const copy = structuredClone(template);
  for (const container of allContainers(copy.spec)) {
    container.image = images.find((entry) => entry.container === container.name)?.image ?? container.image;
  }
  return copy;
}

const imageIn = (child: Scalable, container: string) =>
  allContainers(child.spec.template.spec).find(({ name }) => name === container)?.image;

/**
 * Keeps the pod template. Another build of the same tag is accepted, because OpenShift's trigger controller writes
 * those.
 */
function keepTemplate(child: Scalable, record: StartRecord, replicas: 0 | 1, catalog: Catalog): Plan {
  const restored: ContainerImage[] = [];
  const images = record.images.map((entry) => {
    const found = imageIn(child, entry.container);
    if (found === undefined || found === entry.image) return entry;
    const builds = (entry.from && catalog.tag(entry.from)?.builds) ?? [];
    const isBuildOfTag =
      builds.some(({ pullSpecs }) => pullSpecs.includes(normalizePullSpec(found))) ||
      (entry.from && found === catalog.resolve(entry.from));
    if (isBuildOfTag) return { ...entry, image: found };
    restored.push(entry);
    return entry;
  });
  return {
    rollout: {
      replicas,
      template: withImages(child.spec.template, images),
      record: withNewImages(record, images),
    },
    restored,
  };
}

export function planRollout<R extends Resource>({
  kind,
  resource,
  child,
  mainRunning,
  template,
  unsupportedReason,
  catalog,
  now,
}: RolloutInput<R>): Plan {
  const record = lastStart(resource, child);
  const intent = specHash(resource);
  const edited = record?.intent !== intent;
  const scaledUp = child !== undefined && child.spec.replicas !== 0;
  const stopped = isStopped(resource) || isLocked(resource);
  const starts = !stopped && (!scaledUp || hasNewRequest(resource, record) || (edited && !mainRunning));
  const replicas = stopped || !scaledUp ? 0 : 1;
  if (child && record && !starts && !(stopped && edited))
    return keepTemplate(child, record, replicas, catalog);

  const request = resource.metadata.annotations?.[KEYS.startRequest] ?? record?.request;
  const admission = unsupportedReason
    ? { refusal: unsupportedReason.message }
    : admitImages(kind, resource, catalog, { started: record?.images });
  if ('refusal' in admission) {
    // Record the request as handled, so that a refused restart cannot happen later, when nobody expects it.
    const kept = child && record && keepTemplate(child, { ...record, request }, replicas, catalog);
    return {
      ...kept,
      refusal: starts
        ? (unsupportedReason ?? { reason: 'NotOffered', message: admission.refusal })
        : undefined,
    };
  }

  const fresh = withImages(template(admission.images), admission.images);
  if (starts)
    fresh.metadata = {
      ...fresh.metadata,
      annotations: { ...fresh.metadata?.annotations, [KEYS.startedAt]: now },
    };
  return {
    rollout: {
      replicas: starts ? 1 : 0,
      template: fresh,
      record: withNewImages({ images: [], ...record, request, intent }, admission.images),
    },
    starts,
  };
}
