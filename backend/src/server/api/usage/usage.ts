import type { Usage } from '@slipway/shared/api/overview';
import { stringify } from 'csv-stringify/sync';
import { KEYS } from '../../../domain/keys/keys';
import { lastActiveTime } from '../../../domain/workloads/idle';
import { devicesOf, podTotals } from '../../../lib/kube/resources';
import type { WorkloadViews } from '../workloads/views';

/**
 * Every workload of the project that is not stopped, with its Pod's resource requests. These are 0 if it has no Pod.
 */
export function projectUsage(views: WorkloadViews, project: string): Omit<Usage, 'canStop'>[] {
  const { stores } = views;
  return stores.inProject(project).flatMap((resource) => {
    const view = views.get(resource.metadata);
    if (!view || view.state === 'Stopped') return [];
    const pod = stores.podOf(resource);
    const spec = pod?.spec ?? { containers: [] };
    const reserved = podTotals(spec, 'requests');

    const active = stores.kind.controller.tracksActivity(resource, pod)
      ? lastActiveTime(resource, pod, Date.now())
      : undefined;
    return {
      collection: stores.kind.collection,
      project,
      name: view.name,
      displayName: view.displayName,
      owner: view.owner,
      state: view.state,
      image: view.imageSelection || view.imageDisplayName,
      size: 'size' in view && typeof view.size === 'string' ? view.size : null,
      cpu: reserved.get('cpu') ?? 0,
      memory: reserved.get('memory') ?? 0,
      gpus: devicesOf(spec).reduce((sum, [, count]) => sum + count, 0),
      ignoresToken: !!pod && resource.metadata.annotations?.[KEYS.ignoresToken] === pod.metadata.uid,
      lastActiveAt: active ? new Date(active).toISOString() : null,
    };
  });
}

const COLUMNS = {
  project: 'project',
  collection: 'kind',
  name: 'name',
  displayName: 'display_name',
  owner: 'owner',
  state: 'state',
  image: 'image',
  size: 'size',
  cpu: 'cpu_cores',
  memory: 'memory_bytes',
  gpus: 'gpus',
  lastActiveAt: 'last_active_at',
};

/** The BOM makes Excel read UTF-8. A name such as `=1+1` gets a leading quote, so that it is not run as a formula. */
export const usageAsCsv = (rows: Usage[]) =>
  stringify(rows, {
    header: true,
    columns: COLUMNS,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
  });
