// The control loops that run for each kind of workload.
import type { Collection } from '@slipway/shared/api/stream';
import type { Logger } from 'pino';
import type { Cluster } from '../domain/watch-cluster';
import type { Resource } from '../domain/workloads/workload-kind';
import { NetworkPolicies, Services } from '../lib/kube/kinds';
import { controllerOf, type KubeObject } from '../lib/kube/objects';
import type { WorkQueue } from '../lib/kube/work-queue';
import { enforceDeadlines } from './deadlines/reconciler';
import { stopIdleWorkbenches } from './idle-stop/reconciler';
import { reconcileNetworkPolicies } from './network-policies/reconciler';
import { requeueOnQuotaChange } from './quota-retry/reconciler';
import { monitorTensorboards } from './tensorboard-monitor/reconciler';
import { checkTokens } from './token-check/reconciler';
import { notebookBuilder } from './workloads/notebook-builder';
import { reconcileWorkloads } from './workloads/reconciler';
import type { ResourceBuilder } from './workloads/resource-builder';
import { viewerBuilder } from './workloads/viewer-builder';

type Loops = Record<string, WorkQueue>;

const ownedByWorkload = {
  keep: (object: KubeObject) => controllerOf(object)?.apiVersion.startsWith('kubeflow.org/') ?? false,
};

/** Returns the loops by name. A loop whose work an external controller does is left out. */
export function createWorkloadLoops(cluster: Cluster, log: Logger): Loops {
  const { client, cache, namespace, timings, platform, catalog, settings, projects } = cluster;
  const { workloads, kinds, holders, events, eventsOf, quotas, limitRanges } = cluster;
  const services = cache.watch(Services, ownedByWorkload);
  const networkPolicies = cache.watch(NetworkPolicies, ownedByWorkload);

  const byKind: Record<Collection, { builder: ResourceBuilder<Resource>; monitors: () => Loops }> = {
    workbenches: {
      builder: notebookBuilder(client, platform, holders),
      monitors: () => ({
        'idle-stop': stopIdleWorkbenches({ client, stores: workloads.workbenches, settings, projects, log }),
        'token-check': checkTokens(client, workloads.workbenches, log),
      }),
    },
    tensorboards: {
      builder: viewerBuilder(catalog, holders),
      monitors: () => ({
        'tensorboard-monitor': monitorTensorboards({
          client,
          stores: workloads.tensorboards,
          settings,
          projects,
          log,
        }),
      }),
    },
  };

  const loops: Loops = {};
  for (const stores of kinds) {
    const { collection, controller } = stores.kind;
    const { builder, monitors } = byKind[collection];
    if (controller.loops.deadlines)
      loops[`${collection}-deadlines`] = enforceDeadlines(client, stores, catalog, log);
    if (controller.loops.networkPolicies)
      loops[`${collection}-network`] = reconcileNetworkPolicies(
        client,
        stores,
        networkPolicies,
        namespace,
        log,
      );
    if (!controller.loops.reconcile) continue;
    loops[collection] = reconcileWorkloads(builder, stores, {
      client,
      catalog,
      projects,
      services,
      networkPolicies,
      events,
      eventsOf,
      timings,
      log,
    });
    loops[`${collection}-quota`] = requeueOnQuotaChange(client, stores, [quotas, limitRanges], log);
    Object.assign(loops, monitors());
  }
  return loops;
}
