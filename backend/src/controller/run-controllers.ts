import { digestOf } from '@slipway/shared/image-reference';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Contract } from '../domain/installation/contract';
import { SLIPWAY_LABELS } from '../domain/labels';
import type { Cluster } from '../domain/watch-cluster';
import { WorkloadAddresses } from '../domain/workloads/addresses';
import { pinOf, type Resource } from '../domain/workloads/workload-kind';
import type { WorkloadStores } from '../domain/workloads/workload-stores';
import { NetworkPolicies, Services } from '../lib/kube/kinds';
import { LeaderElector } from '../lib/kube/leader-elector';
import { controllerOf, type KubeObject } from '../lib/kube/objects';
import type { WorkQueue } from '../lib/kube/work-queue';
import { reconcileApplications } from './application/reconciler';
import { enforceDeadlines } from './deadlines/reconciler';
import { seedDefaults } from './defaults/reconciler';
import { finishCreates } from './finish-create/reconciler';
import { stopIdleWorkbenches } from './idle-stop/reconciler';
import { importImages } from './importer/importer';
import { reconcileInstallation } from './installation/reconciler';
import { measureControllers, measureImports, measureStarts } from './metrics';
import { reconcileNetworkPolicies } from './network-policies/reconciler';
import { reconcileRoutes } from './openshift-routes/reconciler';
import { reconcileProjects } from './projects/reconciler';
import { requeueOnQuotaChange } from './quota-retry/reconciler';
import { monitorTensorboards } from './tensorboard-monitor/reconciler';
import { checkTokens } from './token-check/reconciler';
import { notebookBuilder } from './workloads/notebook-builder';
import { reconcileWorkloads } from './workloads/reconciler';
import type { ResourceBuilder } from './workloads/resource-builder';
import { viewerBuilder } from './workloads/viewer-builder';

export interface ControllerOptions {
  identity: string;
  contract: Contract;
  registry: Registry;
  /** The manifests to take default settings and a starter catalog from, if those are wanted. */
  defaultsFrom?: string;
  /** The workloads' hosts, if each needs a Route. */
  routesFor?: string;
}

const ownedByWorkload = {
  keep: (object: KubeObject) => controllerOf(object)?.apiVersion.startsWith('kubeflow.org/') ?? false,
};

/** Every control loop, by name. One that another controller does the work of is left out. */
function createLoops(
  cluster: Cluster,
  { contract, registry, defaultsFrom, routesFor }: ControllerOptions,
  log: Logger,
): Map<string, WorkQueue> {
  const { client, cache, catalog, platform, namespace, notebooks, viewers, holders, quotas, limitRanges } =
    cluster;
  const context = {
    ...cluster,
    log,
    services: cache.watch(Services, ownedByWorkload),
    networkPolicies: cache.watch(NetworkPolicies, ownedByWorkload),
  };
  const loops = new Map<string, WorkQueue>();

  function addKind(stores: WorkloadStores, builder: ResourceBuilder<Resource>): void {
    const { collection, controller } = stores.kind;
    if (controller.loops.deadlines)
      loops.set(`${collection}-deadlines`, enforceDeadlines(client, stores, catalog, log));
    if (controller.loops.networkPolicies)
      loops.set(
        `${collection}-network`,
        reconcileNetworkPolicies(client, stores, context.networkPolicies, namespace, log),
      );
    if (!controller.loops.reconcile) return;
    loops.set(collection, reconcileWorkloads(builder, stores, context));
    loops.set(`${collection}-quota`, requeueOnQuotaChange(client, stores, [quotas, limitRanges], log));
  }

  const isInUse = (digest: string) =>
    [notebooks, viewers].some((stores: WorkloadStores) =>
      stores.resources
        .all()
        .some(
          (resource) =>
            pinOf(resource) === digest ||
            stores.startedImages(resource, catalog).some(({ image }) => digestOf(image) === digest),
        ),
    );

  loops.set('projects', reconcileProjects({ ...cluster, log }));
  loops.set(
    'finish-create',
    finishCreates(client, notebooks.resources, cluster.claims, cluster.timings, log),
  );
  addKind(notebooks, notebookBuilder(client, platform, holders));
  addKind(viewers, viewerBuilder(catalog, holders));
  if (notebooks.kind.controller.loops.reconcile)
    loops
      .set('idle-stop', stopIdleWorkbenches(client, notebooks, catalog, log))
      .set('token-check', checkTokens(client, notebooks, log));
  if (viewers.kind.controller.loops.reconcile)
    loops.set('tensorboard-monitor', monitorTensorboards(client, viewers, catalog, log));
  if (!platform.importsImages)
    loops.set(
      'importer',
      importImages(
        client,
        catalog,
        { isInUse, onImport: measureImports(registry), firstRetryMs: cluster.timings.importFirstRetryMs },
        log,
      ),
    );
  if (routesFor)
    loops.set(
      'routes',
      reconcileRoutes(cluster, [notebooks, viewers], new WorkloadAddresses(routesFor), log),
    );
  if (defaultsFrom) loops.set('defaults', seedDefaults(client, namespace, defaultsFrom, log));
  loops.set('installation', reconcileInstallation(client, cache, namespace, contract, log));
  return loops.set('application', reconcileApplications(client, cache, namespace, log));
}

/**
 * Runs the loops whenever this replica leads, and returns the function that stops them. Every replica keeps its
 * caches filled, so that it can take over at once.
 */
export async function runControllers(cluster: Cluster, options: ControllerOptions, log: Logger) {
  const { client, cache, namespace, notebooks, viewers } = cluster;
  const loops = createLoops(cluster, options, log);
  const elector = new LeaderElector(
    client,
    { namespace, name: 'slipway-controller', labels: SLIPWAY_LABELS },
    options.identity,
    log,
    cluster.timings,
  );
  measureControllers(options.registry, loops, elector);
  measureStarts(options.registry, [notebooks, viewers], elector);
  await cache.synced();
  const stopAll = () => Promise.all([...loops.values()].map((loop) => loop.stop()));
  elector.start((leading) => {
    if (leading) for (const loop of loops.values()) loop.start();
    else void stopAll();
  });
  return () => elector.stop(stopAll);
}
