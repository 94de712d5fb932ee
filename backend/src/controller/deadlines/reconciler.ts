import type { Logger } from 'pino';
import type { Catalog } from '../../domain/catalog/catalog';
import type { SettingsSource } from '../../domain/settings';
import { planDeadline } from '../../domain/workloads/deadlines';
import { mayRun } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { refOf } from '../../lib/kube/objects';
import { hasStatus } from '../../lib/kube/transport';
import { WorkQueue } from '../../lib/kube/work-queue';
import { scaleDown, stopWorkload } from '../stop-workload';

/** Stops work that is still on a retired tag or a blocked build when the announced deadline comes. */
export function enforceDeadlines(
  client: KubeClient,
  stores: WorkloadStores,
  catalog: Catalog,
  settings: SettingsSource,
  log: Logger,
): WorkQueue {
  const queue = new WorkQueue(async (key) => {
    const resource = stores.resources.get(refOf(key));
    const child = resource && stores.childOf(resource);
    if (!child || !mayRun(resource)) return undefined;
    const { stop, at } = planDeadline({
      kind: stores.kind,
      resource,
      child,
      pods: stores.podsOf(resource),
      started: stores.startedImages(resource, catalog),
      catalog,
      blockedAt: settings.changes.blockedAt,
      now: Date.now(),
    });
    if (!stop) return at && at - Date.now();
    try {
      await stopWorkload(client, stores, resource, stop, log);
    } catch (error) {
      // Another webhook, or an annotation that fills the resource, can refuse the stop. The Pod ends all the same.
      if (!hasStatus(error, 409)) await scaleDown(client, stores, child);
      throw error;
    }
    return undefined;
  }, log);
  stores.onChange((key) => queue.add(key), [catalog]);
  return queue;
}
