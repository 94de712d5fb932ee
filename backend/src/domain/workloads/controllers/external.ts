// What Kubeflow's and Open Data Hub's controllers have in common. They copy the spec to the Pod as it is, and replace
// the Pod whenever the spec changes.
import type { Kind } from '../../../lib/kube/kinds';
import { KEYS } from '../../keys/keys';
import { readImageRefs, writeSelections } from '../image-refs';
import { withPendingEdit } from '../pending-edit';
import { specHash } from '../start-record';
import { isStopped, type Resource } from '../workload-kind';
import type { TurnedOff, WorkloadController } from './controller';

type Options<R extends Resource> = Pick<WorkloadController<R>, 'resolvedBy' | 'platformUrl'> & {
  resource: Kind<R>;
  turnedOff: TurnedOff;
  /** Changes the spec of a draft, so that the controller replaces the Pod even if nothing else changed. */
  markStart?: (draft: R, now: Date) => void;
};

function planEdit(edited: Resource, live: Resource, mainRunning: boolean) {
  const requestOf = ({ metadata }: Resource) => metadata.annotations?.[KEYS.startRequest];
  if (requestOf(edited) !== requestOf(live) || isStopped(live)) return 'apply';
  // A stop defers the edit too. It then leaves the spec unchanged, and so never waits for the webhook.
  return specHash(edited) !== specHash(live) && !isStopped(edited) && !mainRunning ? 'start' : 'defer';
}

export const externalController = <R extends Resource>({
  resource,
  resolvedBy,
  platformUrl,
  turnedOff,
  markStart,
}: Options<R>): WorkloadController<R> => ({
  title: `the platform’s ${resource.kind} controller`,
  resolvedBy,
  platformUrl,
  turnedOff,
  setsJupyterToken: false,
  loops: { reconcile: false, deadlines: !turnedOff.lifeCycle, networkPolicies: !platformUrl },
  prepareStart(kind, draft, catalog, now) {
    writeSelections(kind, draft, catalog);
    markStart?.(draft, now);
  },
  savedResource: withPendingEdit,
  planEdit,
  // There is no start record, but the spec holds the resolved images.
  startedImages: (kind, running, _child, catalog) =>
    readImageRefs(kind, running, catalog).refs.map(({ container, written, from }) => ({
      container,
      image: written,
      from,
    })),
  // Only the platform's culler, if it is turned on, writes this annotation.
  tracksActivity: ({ metadata }) => !!metadata.annotations?.[KEYS.lastActivity],
});
