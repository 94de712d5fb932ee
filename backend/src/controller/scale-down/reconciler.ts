// Ends the Pod of a workload that is stopped or deleted, under every controller. The others write `replicas: 0` together
// with the pod template, which fails if the API server refuses that template.
import type { Logger } from 'pino';
import type { Catalog } from '../../domain/catalog/catalog';
import { needsScaleDown } from '../../domain/workloads/start-stop';
import { isOrphan } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { recordEvent } from '../../lib/kube/events';
import { controllerOf, isScaledUp, keyOf, namespaceOf, refOf } from '../../lib/kube/objects';
import { childMetadata } from '../../lib/kube/ownership';
import { WorkQueue } from '../../lib/kube/work-queue';
import { scaleDown } from '../stop-workload';

export function scaleDownStopped(client: KubeClient, stores: WorkloadStores, log: Logger): WorkQueue {
  const queue = new WorkQueue(async (key) => {
    const resource = stores.resources.get(refOf(key));
    const child = resource && stores.childOf(resource);
    if (child && needsScaleDown(resource, child)) await scaleDown(client, stores, child);
    return undefined;
  }, log);
  stores.onChange((key) => queue.add(key));
  return queue;
}

/** In a project, a Pod whose Notebook or Viewer is gone would be in no list, and no deadline would reach it. */
export function scaleDownOrphans(
  client: KubeClient,
  stores: WorkloadStores,
  catalog: Catalog,
  log: Logger,
): WorkQueue {
  const { kind, children } = stores;
  const queue = new WorkQueue(async (key) => {
    const child = children.get(refOf(key));
    if (
      !child ||
      !isScaledUp(child) ||
      !isOrphan(kind, child) ||
      catalog.enforcement(namespaceOf(child)) !== 'enforce'
    )
      return undefined;
    const namesake = stores.resources.get({
      namespace: child.metadata.namespace,
      name: child.spec.template.metadata?.labels?.[kind.podLabel] ?? '',
    });
    // Kubeflow's controller reuses the orphan for a new resource of the same name, and does not set its owner.
    if (namesake && !kind.controller.buildsPods) {
      const { ownerReferences } = childMetadata(kind.resource, namesake, child.metadata.name);
      return void (await client.patch(kind.child, child.metadata, {
        metadata: { resourceVersion: child.metadata.resourceVersion, ownerReferences },
      }));
    }
    await scaleDown(client, stores, child);
    const message = `Scaled to 0, because its ${kind.resource.kind} has been deleted.`;
    await recordEvent(client, 'slipway-controller', kind.child, child, {
      type: 'Normal',
      reason: 'Orphaned',
      message,
    });
    return undefined;
  }, log);
  const ownerless = children.index((child) => (controllerOf(child) ? undefined : ''));
  children.onChange((child) => controllerOf(child) ?? queue.add(keyOf(child.metadata)));
  catalog.onChange(() => {
    for (const { metadata } of ownerless('')) queue.add(keyOf(metadata));
  });
  return queue;
}
