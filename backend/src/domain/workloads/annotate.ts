// Writes a request's names and image selection into the annotations of a Notebook or Viewer.
import { formatSelection } from '@slipway/shared/selection';
import type { KubeObject, PodSpec } from '../../lib/kube/objects';
import type { Offer } from '../catalog/policy';
import { readTriggers, writeTriggers } from '../catalog/triggers';
import { KEYS } from '../keys/keys';
import type { Platform } from '../platform';
import type { WorkloadController } from './controllers/controller';
import type { Resource } from './workload-kind';

/** `undefined` removes a key. */
export function annotate(draft: KubeObject, changes: Record<string, string | undefined>): void {
  const entries = Object.entries({ ...draft.metadata.annotations, ...changes });
  draft.metadata.annotations = Object.fromEntries(
    entries.filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

export function annotateNames(
  draft: KubeObject,
  { displayName, description }: { displayName?: string; description?: string },
): void {
  if (displayName !== undefined) annotate(draft, { [KEYS.displayName]: displayName });
  if (description !== undefined) annotate(draft, { [KEYS.description]: description || undefined });
}

/** Records the selection and its trigger. The triggers of other containers stay. */
export function annotateSelection(
  draft: KubeObject,
  spec: PodSpec,
  container: string,
  { from, image, tag }: Offer,
): void {
  const others = readTriggers(draft, spec, () => false).triggers.filter(
    (trigger) => trigger.container !== container,
  );
  annotate(draft, {
    [KEYS.selection]: formatSelection(from),
    [KEYS.imageNamespace]: from.namespace,
    [KEYS.imageDisplayName]: image.displayName,
    [KEYS.pin]: undefined,
    [KEYS.buildCommit]: tag.buildCommit,
    [KEYS.triggers]: writeTriggers([{ container, from, paused: false }, ...others], spec),
  });
}

/** What the server knows about any workload that it is about to create. */
export interface NewWorkload<R extends Resource> {
  project: string;
  name: string;
  displayName: string;
  description?: string;
  owner: string;
  offer: Offer;
  platform: Platform;
  controller: WorkloadController<R>;
}
