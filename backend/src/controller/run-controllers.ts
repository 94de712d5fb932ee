import { digestOf } from '@slipway/shared/image-reference';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { importImages } from '../catalog/import/importer';
import type { Cluster } from '../cluster/watch-cluster';
import { reconcileRoutes } from '../gateway/openshift-routes';
import { reconcileApplications } from '../installation/application';
import type { Contract } from '../installation/contract';
import { seedDefaults } from '../installation/defaults';
import { reconcileInstallation } from '../installation/reconciler';
import { NetworkPolicies, Services } from '../kube/kinds';
import { OWN_LABELS } from '../kube/labels';
import { Election } from '../kube/lease';
import { controllerOf, type KubeObject } from '../kube/objects';
import type { WorkQueue } from '../kube/work-queue';
import { measureControllers, measureImports, measureStarts } from '../metrics/controller-metrics';
import { reconcileProjects } from '../projects/reconciler';
import { viewerBlueprint } from '../tensorboards/blueprint';
import { monitorTensorboards } from '../tensorboards/monitor';
import { notebookBlueprint } from '../workbenches/blueprint';
import { finishCreates } from '../workbenches/finish-create';
import { stopIdleWorkbenches } from '../workbenches/idle-stop';
import { checkTokens } from '../workbenches/token-check';
import { WorkloadAddresses } from '../workloads/addresses';
import type { Blueprint } from '../workloads/blueprint';
import { closeOff } from '../workloads/close-off';
import { enforceDeadlines } from '../workloads/deadlines';
import { retryWhenRoomIsMade } from '../workloads/quota-retry';
import { reconcileWorkloads } from '../workloads/reconciler';
import { startedImages } from '../workloads/start-record';
import { pinOf, type Resource } from '../workloads/workload-kind';
import type { WorkloadStores } from '../workloads/workload-stores';

export interface ControllerOptions {
  identity: string;
  contract: Contract;
  registry: Registry;
  /** The manifests to take default settings and a starter catalog from, if those are wanted. */
  defaultsFrom?: string;
  /** The workloads' hosts, if each needs a Route. */
  routesFor?: string;
}

const ofWorkload = {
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
    services: cache.watch(Services, ofWorkload),
    networkPolicies: cache.watch(NetworkPolicies, ofWorkload),
  };
  const loops = new Map<string, WorkQueue>();

  function addKind(stores: WorkloadStores, blueprint: Blueprint<Resource>): void {
    const { collection, stock } = stores.kind;
    if (!stock?.turnedOff.lifeCycle)
      loops.set(`${collection}-deadlines`, enforceDeadlines(client, stores, catalog, log));
    if (stock && !stock.platformUrl)
      loops.set(`${collection}-network`, closeOff(client, stores, context.networkPolicies, namespace, log));
    if (stock) return;
    loops.set(collection, reconcileWorkloads(blueprint, stores, context));
    loops.set(`${collection}-quota`, retryWhenRoomIsMade(client, stores, [quotas, limitRanges], log));
  }

  const isInUse = (digest: string) =>
    [notebooks, viewers].some((stores: WorkloadStores) =>
      stores.resources
        .all()
        .some(
          (resource) =>
            pinOf(resource) === digest ||
            startedImages(stores, resource, catalog).some(({ image }) => digestOf(image) === digest),
        ),
    );

  loops.set('projects', reconcileProjects({ ...cluster, log }));
  loops.set('finish-create', finishCreates(client, notebooks.resources, cluster.claims, log));
  addKind(notebooks, notebookBlueprint(client, platform, holders));
  addKind(viewers, viewerBlueprint(catalog, holders));
  if (!notebooks.kind.stock)
    loops
      .set('idle-stop', stopIdleWorkbenches(client, notebooks, catalog, log))
      .set('token-check', checkTokens(client, notebooks, log));
  if (!viewers.kind.stock)
    loops.set('tensorboard-monitor', monitorTensorboards(client, viewers, catalog, log));
  if (!platform.importsImages)
    loops.set(
      'importer',
      importImages(client, catalog, { isInUse, onLookUp: measureImports(registry) }, log),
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
  const election = new Election(
    client,
    { namespace, name: 'slipway-controller', labels: OWN_LABELS },
    options.identity,
    log,
  );
  measureControllers(options.registry, loops, election);
  measureStarts(options.registry, [notebooks, viewers], election);
  await cache.synced();
  const stopAll = () => Promise.all([...loops.values()].map((loop) => loop.stop()));
  election.join((leading) => {
    if (leading) for (const loop of loops.values()) loop.start();
    else void stopAll();
  });
  return () => election.leave(stopAll);
}
