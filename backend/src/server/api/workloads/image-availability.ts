// Whether a workload's image is still offered, and which tag to suggest instead.
import type { ImageOptions } from '@slipway/shared/api/images';
import type { ImageStatus } from '@slipway/shared/api/workloads';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { deprecationsOf, replacementChain, type Deprecation } from '../../../domain/catalog/deprecations';
import type { TagRef } from '../../../domain/catalog/image-stream';
import { evaluate, offers, type Offer, type Refusal } from '../../../domain/catalog/policy';
import { mainTag } from '../../../domain/workloads/image-refs';
import type { ObservedWorkload } from '../../../domain/workloads/status';
import { isStopped, pinOf, type WorkloadKind } from '../../../domain/workloads/workload-kind';
import { namespaceOf } from '../../../lib/kube/objects';
import { describeBuilds } from '../images/list-images';

const STATUSES: Record<Refusal['reason'], ImageStatus> = {
  Unknown: 'Deleted',
  Disabled: 'Disabled',
  Malformed: 'Disabled',
  NotImported: 'Disabled',
  Outdated: 'Outdated',
  Retired: 'Retired',
  Blocked: 'Blocked',
};

export interface ImageAvailability {
  status: ImageStatus;
  explanation?: string;
  deprecation?: Deprecation;
}

/** For a running workload this describes the images that it runs. For a stopped one, the image that it would start. */
export function imageAvailability(
  { kind, resource, child, started }: ObservedWorkload,
  from: TagRef | undefined,
  catalog: Catalog,
): ImageAvailability {
  const decision =
    from &&
    evaluate(
      catalog,
      { project: namespaceOf(resource), purpose: kind.purpose, use: 'new' },
      from,
      pinOf(resource),
    );
  const next = from
    ? [{ from, image: `@${pinOf(resource) ?? catalog.tag(from)?.builds[0]?.digest ?? ''}` }]
    : started;
  const [deprecation] = deprecationsOf(
    catalog,
    isStopped(resource) || child?.spec.replicas !== 1 ? next : started,
  );
  if (deprecation) return { status: deprecation.reason, explanation: deprecation.text, deprecation };
  return !decision || decision.offered
    ? { status: 'Offered' }
    : { status: STATUSES[decision.reason], explanation: decision.message };
}

/**
 * Suggests the admin's replacement, or else the best other tag of the same image. If there is neither and the current
 * tag is not offered, it suggests the first offered tag of the catalog.
 */
function suggest(
  kind: WorkloadKind,
  project: string,
  from: TagRef | undefined,
  { status, deprecation }: ImageAvailability,
  catalog: Catalog,
): Offer | undefined {
  const offered = offers(catalog, { project, purpose: kind.purpose, use: 'new' });
  const inStream = (ref: TagRef | undefined) =>
    offered.filter((offer) => offer.from.namespace === ref?.namespace && offer.from.stream === ref.stream);
  const named = replacementChain(catalog, deprecation?.notice.replacement).flatMap((ref) =>
    inStream(ref).filter((offer) => offer.from.tag === ref.tag),
  );
  const best = named[0] ?? inStream(from)[0] ?? (status === 'Offered' && from ? undefined : offered[0]);
  return from && best?.tag === catalog.tag(from) ? undefined : best;
}

export function imageOptions(observed: ObservedWorkload, catalog: Catalog): ImageOptions {
  const { kind, resource } = observed;
  const from = mainTag(kind, resource, catalog);
  const availability = imageAvailability(observed, from, catalog);
  // An annotation can name any stream, so describe only streams in the catalog or the project.
  const tag =
    availability.status === 'Deleted' ||
    !from ||
    ![catalog.namespace, namespaceOf(resource)].includes(from.namespace)
      ? undefined
      : catalog.tag(from);
  const upgrade = suggest(kind, namespaceOf(resource), from, availability, catalog);
  return {
    contents: tag ? [...tag.software, ...tag.packages] : [],
    builds: tag ? describeBuilds(catalog, tag) : [],
    upgrade: upgrade
      ? {
          selection: formatSelection(upgrade.from),
          namespace: upgrade.from.namespace,
          displayName: upgrade.image.displayName,
          contents: [...upgrade.tag.software, ...upgrade.tag.packages],
        }
      : null,
  };
}
