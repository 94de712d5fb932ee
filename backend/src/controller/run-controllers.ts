import type { Logger } from 'pino';
import { importImages } from '../catalog/import/importer';
import { NetworkPolicies, Services } from '../kube/kinds';
import { controllerOf, type KubeObject } from '../kube/objects';
import type { Cluster } from '../cluster/watch-cluster';
import { reconcileProjects } from '../projects/reconciler';
import { viewerBlueprint } from '../tensorboards/blueprint';
import { monitorTensorboards } from '../tensorboards/monitor';
import { notebookBlueprint } from '../workbenches/blueprint';
import { reconcileWorkloads } from '../workloads/reconciler';

const ofWorkload = {
  keep: (object: KubeObject) => controllerOf(object)?.apiVersion.startsWith('kubeflow.org/') ?? false,
};

/** Starts every reconciler once the caches are filled, and returns the function that stops them. */
export async function runControllers(
  { client, cache, catalog, projects, platform, notebooks, viewers, holders }: Cluster,
  log: Logger,
) {
  const context = {
    client,
    catalog,
    log,
    services: cache.watch(Services, ofWorkload),
    networkPolicies: cache.watch(NetworkPolicies, ofWorkload),
  };
  const queues = [
    reconcileProjects({ client, cache, projects, namespace: catalog.namespace, log }),
    reconcileWorkloads(notebookBlueprint(client, platform, holders), notebooks, context),
    reconcileWorkloads(viewerBlueprint(catalog, holders), viewers, context),
    monitorTensorboards(client, viewers, catalog, log),
    ...(platform.importsImages ? [] : [importImages(client, catalog, log)]),
  ];
  await cache.synced();
  for (const queue of queues) queue.start();
  return () => Promise.all(queues.map((queue) => queue.stop()));
}
