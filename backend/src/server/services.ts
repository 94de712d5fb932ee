import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { createAudit } from '../domain/audit';
import { ImageStreams } from '../domain/catalog/image-stream';
import type { Cluster } from '../domain/watch-cluster';
import { jupyterCredentials } from '../domain/workbenches/jupyter-token';
import { WorkloadAddresses } from '../domain/workloads/addresses';
import { ImageAdminService } from './api/admin-images/service';
import { ProjectAdminService } from './api/admin-projects/service';
import { MemberService } from './api/members/service';
import { describeTensorboard } from './api/tensorboards/describe';
import { TensorboardService } from './api/tensorboards/service';
import { StorageService } from './api/volumes/service';
import { CapacityService } from './api/workbenches/capacity';
import { describeWorkbench } from './api/workbenches/describe';
import { WorkbenchService } from './api/workbenches/service';
import { WorkloadService } from './api/workloads/service';
import { WorkloadViews } from './api/workloads/views';
import { Authenticator } from './auth/authenticator';
import { Authorizer, type Permission } from './auth/authorizer';
import { BindingIndex } from './auth/binding-index';
import type { JwtCipher } from './auth/jwt-cipher';
import { Sessions } from './auth/sessions';
import type { SignInOptions } from './auth/sign-in-options';
import { Gateway } from './gateway/gateway';
import { HandOff } from './gateway/hand-off';
import { trafficRecorder } from './gateway/record-traffic';
import { createRouteTable } from './gateway/route-table';
import { ConnectionLimiter } from './http/connection-limiter';
import { LIMITS } from './http/limits';

export interface ServerOptions {
  /** The dashboard's origin, as browsers see it. */
  publicUrl: string;
  workloadUrl: string;
  workloadRoutes: boolean;
  registry: Registry;
  signIn: SignInOptions;
  cipher: JwtCipher;
  uiDirectory: string;
  version: string;
}

/** Everything behind the routes and the gateway. */
export function createServices(cluster: Cluster, options: ServerOptions, log: Logger) {
  const { client, cache, catalog, claims } = cluster;
  const { publicUrl, signIn, cipher } = options;
  const audit = createAudit(log);
  const addresses = new WorkloadAddresses(options.workloadUrl);
  const sessions = new Sessions(client, cache, catalog.namespace, cipher, signIn.sessionSeconds);
  const authenticator = new Authenticator(client, sessions, signIn, cluster.timings);
  const authorizer = new Authorizer(client, cluster.timings);

  const bindings = new BindingIndex(cache, authorizer);
  const members = new MemberService(client, bindings, authorizer);
  const capacity = new CapacityService(cache, cluster.quotas, cluster.limitRanges);
  const context = {
    ...cluster,
    addresses,
    maxAllocatable: (resource: string) => capacity.maxAllocatable(resource),
  };
  const notebooks = new WorkloadViews(cluster.notebooks, context, { describe: describeWorkbench });
  const viewers = new WorkloadViews(cluster.viewers, context, {
    describe: (viewer, common, { pod }) => describeTensorboard(viewer, common, pod, catalog),
  });
  const views: WorkloadViews[] = [notebooks, viewers];

  const storage = new StorageService(client, claims, views);
  const workbenches = new WorkbenchService(new WorkloadService(notebooks, client, catalog), {
    ...cluster,
    authorizer,
    storage,
  });
  const tensorboards = new TensorboardService(new WorkloadService(viewers, client, catalog), {
    ...cluster,
    authorizer,
  });

  const backends = [
    { stores: cluster.notebooks, credentials: jupyterCredentials(client) },
    { stores: cluster.viewers, onTraffic: trafficRecorder(client, catalog, log) },
  ];
  const routeTable = createRouteTable(backends, cluster.projects);
  const handOff = new HandOff(cipher, sessions, addresses, publicUrl);
  const gateway = new Gateway({
    routeTable,
    addresses,
    authenticator,
    authorizer,
    handOff,
    publicUrl,
    timings: cluster.timings,
    audit,
    log,
  });

  const imageAdmin = new ImageAdminService(client, catalog, views);
  const adminPermission: Permission = { verb: 'update', kind: ImageStreams, namespace: catalog.namespace };

  return {
    ...cluster,
    imageAdmin,
    adminPermission,
    capacity,
    audit,
    sessions,
    bindings,
    members,
    projectAdmin: new ProjectAdminService({
      ...cluster,
      authorizer,
      bindings,
      members,
    }),
    streamLimiter: new ConnectionLimiter(LIMITS.streams, 'live streams and logs'),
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
