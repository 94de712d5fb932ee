import type { Logger } from 'pino';
import { Authenticator } from '../auth/authenticator';
import { Authorizer, type Permission } from '../auth/authorizer';
import { Sealer } from '../auth/seal';
import { CapacityGauge } from '../capacity/capacity';
import { ImageStreams } from '../catalog/image-stream';
import type { Cluster } from '../cluster/watch-cluster';
import { Curator } from '../curation/curator';
import { createDirectory } from '../gateway/directory';
import { Gateway } from '../gateway/gateway';
import { HandOff } from '../gateway/hand-off';
import { StorageService } from '../storage/service';
import { describeTensorboard } from '../tensorboards/describe';
import { TensorboardService } from '../tensorboards/service';
import { trafficRecorder } from '../tensorboards/traffic';
import { describeWorkbench } from '../workbenches/describe';
import { jupyterCredentials } from '../workbenches/jupyter-token';
import { WorkbenchService } from '../workbenches/service';
import { WorkloadAddresses } from '../workloads/addresses';
import { LifeCycle } from '../workloads/life-cycle';
import { WorkloadViews } from '../workloads/views';

export interface ServerOptions {
  /** The dashboard's origin, as browsers see it. */
  publicUrl: string;
  workloadUrl: string;
  sessionKey: string;
  uiDirectory: string;
  version: string;
}

/** Everything behind the routes and the gateway. */
export function createServices(cluster: Cluster, options: ServerOptions, log: Logger) {
  const { client, cache, catalog, claims } = cluster;
  const { publicUrl } = options;
  const addresses = new WorkloadAddresses(options.workloadUrl);
  const sealer = new Sealer(options.sessionKey);
  const authenticator = new Authenticator(client, sealer);
  const authorizer = new Authorizer(client);

  const capacity = new CapacityGauge(cache, cluster.quotas, cluster.limitRanges);
  const context = {
    ...cluster,
    addresses,
    mostOnOneNode: (resource: string) => capacity.mostOnOneNode(resource),
  };
  const notebooks = new WorkloadViews(cluster.notebooks, context, { describe: describeWorkbench });
  const viewers = new WorkloadViews(cluster.viewers, context, {
    describe: (viewer, common, { pod }) => describeTensorboard(viewer, common, pod, catalog),
  });
  const views: WorkloadViews[] = [notebooks, viewers];

  const storage = new StorageService(client, claims, views);
  const workbenches = new WorkbenchService(new LifeCycle(notebooks, client, catalog), {
    ...cluster,
    authorizer,
    storage,
  });
  const tensorboards = new TensorboardService(new LifeCycle(viewers, client, catalog), {
    ...cluster,
    authorizer,
  });

  const served = [
    { stores: cluster.notebooks, credentials: jupyterCredentials(client) },
    { stores: cluster.viewers, onTraffic: trafficRecorder(client, catalog, log) },
  ];
  const directory = createDirectory(served, (name) => catalog.isProject(name));
  const handOff = new HandOff(sealer, addresses, publicUrl);
  const gateway = new Gateway({ directory, addresses, authenticator, authorizer, handOff, publicUrl, log });

  const curator = new Curator(client, catalog, views);
  const adminPermission: Permission = { verb: 'update', kind: ImageStreams, namespace: catalog.namespace };

  return {
    ...cluster,
    curator,
    adminPermission,
    capacity,
    storage,
    ...options,
    log,
    addresses,
    authenticator,
    authorizer,
    views,
    workbenches,
    tensorboards,
    handOff,
    gateway,
  };
}
export type Services = ReturnType<typeof createServices>;
