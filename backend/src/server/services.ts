import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Authenticator } from './auth/authenticator';
import { Authorizer, type Permission } from './auth/authorizer';
import type { Sealer } from './auth/sealer';
import { Sessions } from './auth/sessions';
import type { SignInOptions } from './auth/sign-in-options';
import { CapacityGauge } from './api/workbenches/capacity';
import { ImageStreams } from '../domain/catalog/image-stream';
import type { Cluster } from '../domain/watch-cluster';
import { Curator } from './api/admin-images/service';
import { createDirectory } from './gateway/route-table';
import { Gateway } from './gateway/gateway';
import { HandOff } from './gateway/hand-off';
import { createAudit } from '../domain/audit';
import { LIMITS } from './http/limits';
import { Seats } from './http/connection-limiter';
import { Bindings } from './auth/binding-index';
import { Members } from './api/members/service';
import { ProjectAdmin } from './api/admin-projects/service';
import { StorageService } from './api/volumes/service';
import { describeTensorboard } from './api/tensorboards/describe';
import { TensorboardService } from './api/tensorboards/service';
import { trafficRecorder } from './gateway/record-traffic';
import { describeWorkbench } from './api/workbenches/describe';
import { jupyterCredentials } from '../domain/workbenches/jupyter-token';
import { WorkbenchService } from './api/workbenches/service';
import { WorkloadAddresses } from '../domain/workloads/addresses';
import { LifeCycle } from './api/workloads/service';
import { WorkloadViews } from './api/workloads/views';

export interface ServerOptions {
  /** The dashboard's origin, as browsers see it. */
  publicUrl: string;
  workloadUrl: string;
  workloadRoutes: boolean;
  registry: Registry;
  signIn: SignInOptions;
  sealer: Sealer;
  uiDirectory: string;
  version: string;
}

/** Everything behind the routes and the gateway. */
export function createServices(cluster: Cluster, options: ServerOptions, log: Logger) {
  const { client, cache, catalog, claims } = cluster;
  const { publicUrl, signIn, sealer } = options;
  const audit = createAudit(log);
  const addresses = new WorkloadAddresses(options.workloadUrl);
  const sessions = new Sessions(client, cache, catalog.namespace, sealer, signIn.sessionSeconds);
  const authenticator = new Authenticator(client, sessions, signIn);
  const authorizer = new Authorizer(client);

  const bindings = new Bindings(cache, authorizer);
  const members = new Members(client, bindings, authorizer);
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
  const handOff = new HandOff(sealer, sessions, addresses, publicUrl);
  const gateway = new Gateway({
    directory,
    addresses,
    authenticator,
    authorizer,
    handOff,
    publicUrl,
    audit,
    log,
  });

  const curator = new Curator(client, catalog, views);
  const adminPermission: Permission = { verb: 'update', kind: ImageStreams, namespace: catalog.namespace };

  return {
    ...cluster,
    curator,
    adminPermission,
    capacity,
    audit,
    sessions,
    bindings,
    members,
    projectAdmin: new ProjectAdmin({
      ...cluster,
      authorizer,
      bindings,
      members,
    }),
    streamSeats: new Seats(LIMITS.streams, 'live streams and logs'),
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
