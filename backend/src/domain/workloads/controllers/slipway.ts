import { reportsActivity } from '../idle';
import { readStartRecord } from '../start-record';
import type { Resource } from '../workload-kind';
import type { WorkloadController } from './controller';

/** Slipway's controller keeps a running pod template unchanged, so any edit can go straight into the spec. */
export const slipwayController = <R extends Resource>(): WorkloadController<R> => ({
  title: 'Slipway’s controller',
  resolvedBy: 'controller',
  setsJupyterToken: true,
  loops: { reconcile: true, deadlines: true, networkPolicies: false },
  savedResource: (resource) => resource,
  planEdit: () => 'apply',
  startedImages: (_kind, _resource, child) => readStartRecord(child)?.images ?? [],
  tracksActivity: (_resource, pod) => reportsActivity(pod),
});
