import type { Logger } from 'pino';
import type { Catalog } from '../../domain/catalog/catalog';
import { deprecationsOf } from '../../domain/catalog/deprecations';
import { hasNewRequest, readStartRecord } from '../../domain/workloads/start-record';
import { isStopped } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { namespaceOf, refOf } from '../../lib/kube/objects';
import { WorkQueue } from '../../lib/kube/work-queue';
import { stopWorkload } from '../stop-workload';

/** Stops work that is still on a retired tag or a blocked build when the announced deadline comes. */
export function enforceDeadlines(
  client: KubeClient,
  stores: WorkloadStores,
  catalog: Catalog,
  log: Logger,
): WorkQueue {
  const queue = new WorkQueue(async (key) => {
    const resource = stores.resources.get(refOf(key));
    if (!resource || isStopped(resource) || catalog.enforcement(namespaceOf(resource)) !== 'enforce')
      return undefined;
    const child = stores.childOf(resource);
    const record = readStartRecord(child);
    // Let a requested restart finish first: it may move the workload off the deprecated image.
    if (!child || child.spec.replicas === 0 || hasNewRequest(resource, record)) return undefined;

    const [first] = deprecationsOf(catalog, stores.startedImages(resource, catalog));
    if (!first?.notice.deadline) return undefined;
    const left = Date.parse(first.notice.deadline) - Date.now();
    if (left > 0) return left;
    await stopWorkload(
      client,
      stores,
      resource,
      {
        reason: first.reason,
        message: `Stopped at the announced deadline. ${first.text}`,
      },
      log,
    );
    return undefined;
  }, log);
  stores.onChange((key) => queue.add(key), [catalog]);
  return queue;
}
