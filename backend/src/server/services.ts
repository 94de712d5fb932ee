import type { Logger } from 'pino';
import { Authenticator } from '../auth/authenticator';
import { Authorizer, type Permission } from '../auth/authorizer';
import { Sealer } from '../auth/seal';
import { ImageStreams } from '../catalog/image-stream';
import type { Cluster } from '../cluster/watch-cluster';
import { Curator } from '../curation/curator';
import { createDirectory } from '../gateway/directory';
import { Gateway } from '../gateway/gateway';
import { HandOff } from '../gateway/hand-off';
import { Events, Pods } from '../kube/kinds';
import { describeTensorboard } from '../tensorboards/describe';
import { TensorboardService } from '../tensorboards/service';
import { trafficRecorder } from '../tensorboards/traffic';
import { tensorboardKind } from '../tensorboards/viewer';
import { describeWorkbench } from '../workbenches/describe';
import { jupyterCredentials } from '../workbenches/jupyter-token';
import { workbenchKind } from '../workbenches/notebook';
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
  const { client, cache, catalog, platform, claims, holders } = cluster;
  const { publicUrl } = options;
  const addresses = new WorkloadAddresses(options.workloadUrl);
  const sealer = new Sealer(options.sessionKey);
  const authenticator = new Authenticator(client, sealer);
  const authorizer = new Authorizer(client);

  const told = [Pods.kind, workbenchKind.child.kind, tensorboardKind.child.kind];
  const events = cache.watch(Events, {
    keep: ({ involvedObject }) => told.includes(involvedObject.kind ?? ''),
  });
  const context = {
    catalog,
    addresses,
    holders,
    events,
    eventsAbout: events.index(({ involvedObject }) => involvedObject.uid),
  };

  const notebooks = new WorkloadViews(cluster.notebooks, context, {
    describe: describeWorkbench,
  });
  const workbenches = new WorkbenchService(new LifeCycle(notebooks, client, catalog), {
    client,
    catalog,
    claims,
    platform,
  });

  const viewers = new WorkloadViews(cluster.viewers, context, {
    describe: (viewer, common, { pod }) => describeTensorboard(viewer, common, pod, catalog),
  });
  const tensorboards = new TensorboardService(new LifeCycle(viewers, client, catalog), {
    client,
    catalog,
    authorizer,
    claims,
    platform,
  });

  const served = [
    { stores: cluster.notebooks, credentials: jupyterCredentials(client) },
    { stores: cluster.viewers, onTraffic: trafficRecorder(client, catalog, log) },
  ];
  const directory = createDirectory(served, (name) => catalog.isProject(name));
  const handOff = new HandOff(sealer, addresses, publicUrl);
  const gateway = new Gateway({ directory, addresses, authenticator, authorizer, handOff, publicUrl, log });
  const views: WorkloadViews[] = [notebooks, viewers];

  const curator = new Curator(client, catalog, views);
  const adminPermission: Permission = { verb: 'update', kind: ImageStreams, namespace: catalog.namespace };

  return {
    ...cluster,
    curator,
    adminPermission,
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
