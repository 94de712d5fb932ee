import { isDeepStrictEqual } from 'node:util';
import type { Workload } from '@slipway/shared/api/workloads';
import { digestOf } from '@slipway/shared/image-reference';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { blockOf } from '../../../domain/catalog/deprecations';
import { KEYS, readAnnotation } from '../../../domain/keys/keys';
import type { SettingsSource } from '../../../domain/settings';
import type { WorkloadAddresses } from '../../../domain/workloads/addresses';
import { idleDeadline } from '../../../domain/workloads/idle';
import { annotatedTag, readImageRefs } from '../../../domain/workloads/image-refs';
import { readStartRecord, specHash } from '../../../domain/workloads/start-record';
import type { ObservedWorkload, Status } from '../../../domain/workloads/status';
import { isStopped, mainContainer, pinOf } from '../../../domain/workloads/workload-kind';
import { namespaceOf } from '../../../lib/kube/objects';
import { imageAvailability } from './image-availability';

const isoTime = (time: number | undefined) => (time ? new Date(time).toJSON() : null);

/** The fields that the API returns for every workload. It must work for any resource that the API server accepted. */
export function describeWorkload(
  observed: ObservedWorkload,
  status: Status,
  {
    catalog,
    settings,
    addresses,
  }: { catalog: Catalog; settings: SettingsSource; addresses: WorkloadAddresses },
): Workload {
  const { kind, resource, child, pod } = observed;
  const { name, annotations = {}, creationTimestamp = '' } = resource.metadata;
  const imageRef = readImageRefs(kind, resource, catalog).refs.find(({ main }) => main);
  const from = imageRef?.from ?? annotatedTag(resource, catalog);

  const record = readStartRecord(child);
  const spec = (pod && !pod.metadata.deletionTimestamp ? pod.spec : undefined) ?? child?.spec.template.spec;
  const running = spec && mainContainer(kind, resource, spec);
  const startedFrom = observed.started.find(({ container }) => container === running?.name)?.from;
  const latest = startedFrom && catalog.resolve(startedFrom);
  const digest = digestOf(running?.image ?? '') ?? null;
  const pin = pinOf(resource);
  const previous = record?.earlier?.find(
    (entry) => entry.container === running?.name && from && isDeepStrictEqual(entry.from, from),
  );
  const availability = imageAvailability(observed, from, catalog);

  return {
    project: namespaceOf(resource),
    name,
    displayName: annotations[KEYS.displayName] || name,
    description: annotations[KEYS.description] ?? '',
    owner: annotations[KEYS.owner] ?? null,
    createdAt: creationTimestamp,
    url: addresses.url(kind, resource),
    imageSelection: from ? formatSelection(from) : '',
    imageNamespace: from?.namespace ?? null,
    imageDisplayName: from
      ? ((availability.status === 'Deleted'
          ? undefined
          : catalog.image(from.namespace, from.stream)?.displayName) ??
        annotations[KEYS.imageDisplayName] ??
        from.stream)
      : (imageRef?.written ?? ''),
    digest,
    pinnedDigest: pin ?? null,
    previousDigest: digestOf(previous?.image ?? '') ?? null,
    imageStatus: availability.status,
    imageMessage: availability.explanation ?? null,
    notice: availability.deprecation?.notice ?? null,
    updateAvailable:
      !pin &&
      !kind.controller.turnedOff?.lifeCycle &&
      latest !== undefined &&
      latest !== running?.image &&
      !blockOf(catalog, digestOf(latest)),
    restartNeeded:
      !isStopped(resource) &&
      (observed.editPending ||
        (record !== undefined && (record.intent !== specHash(resource) || (!!pin && pin !== digest)))),
    turnedOff: kind.controller.turnedOff,
    stoppedAt: isStopped(resource) ? isoTime(readAnnotation(resource, 'stopped')) : null,
    idleStopAt:
      status.state === 'Running' ? isoTime(idleDeadline(kind, resource, pod, settings.current)) : null,
    state: status.state,
    reason: status.reason,
    message: status.message,
    nextStep: status.nextStep,
    steps: status.steps,
  };
}
