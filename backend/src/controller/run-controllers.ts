import { digestOf } from '@slipway/shared/image-reference';
import type { Logger } from 'pino';
import { importImages } from '../catalog/import/importer';
import { NetworkPolicies, Services } from '../kube/kinds';
import { controllerOf, type KubeObject } from '../kube/objects';
import type { Cluster } from '../cluster/watch-cluster';
import { reconcileProjects } from '../projects/reconciler';
import { viewerBlueprint } from '../tensorboards/blueprint';
import { monitorTensorboards } from '../tensorboards/monitor';
import { notebookBlueprint } from '../workbenches/blueprint';
import { stopIdleWorkbenches } from '../workbenches/idle-stop';
import { enforceDeadlines } from '../workloads/deadlines';
import { retryWhenRoomIsMade } from '../workloads/quota-retry';
import { reconcileWorkloads } from '../workloads/reconciler';
import { readStartRecord } from '../workloads/start-record';
import { pinOf } from '../workloads/workload-kind';

const ofWorkload = {
  keep: (object: KubeObject) => controllerOf(object)?.apiVersion.startsWith('kubeflow.org/') ?? false,
};

/** Starts every reconciler once the caches are filled, and returns the function that stops them. */
export async function runControllers(cluster: Cluster, log: Logger) {
  const { client, cache, catalog, projects, platform, notebooks, viewers, holders, quotas, limitRanges } =
    cluster;
  const context = {
    ...cluster,
    log,
    services: cache.watch(Services, ofWorkload),
    networkPolicies: cache.watch(NetworkPolicies, ofWorkload),
  };
  const isInUse = (digest: string) =>
    [notebooks, viewers].some(
      ({ resources, children }) =>
        resources.all().some((resource) => pinOf(resource) === digest) ||
        children
          .all()
          .some((child) => readStartRecord(child)?.images.some(({ image }) => digestOf(image) === digest)),
    );
  const queues = [
    reconcileProjects({ client, cache, projects, namespace: catalog.namespace, log }),
    reconcileWorkloads(notebookBlueprint(client, platform, holders), notebooks, context),
    reconcileWorkloads(viewerBlueprint(catalog, holders), viewers, context),
    ...[notebooks, viewers].map((stores) => enforceDeadlines(client, stores, catalog, log)),
    ...[notebooks, viewers].map((stores) => retryWhenRoomIsMade(client, stores, [quotas, limitRanges], log)),
    stopIdleWorkbenches(client, notebooks, catalog, log),
    monitorTensorboards(client, viewers, catalog, log),
    ...(platform.importsImages ? [] : [importImages(client, catalog, isInUse, log)]),
  ];
  await cache.synced();
  for (const queue of queues) queue.start();
  return () => Promise.all(queues.map((queue) => queue.stop()));
}
