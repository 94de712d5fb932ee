import type { Logger } from 'pino';
import { Authenticator } from '../auth/authenticator';
import { Authorizer } from '../auth/authorizer';
import { Sealer } from '../auth/seal';
import { createDirectory } from '../gateway/directory';
import { Gateway } from '../gateway/gateway';
import { HandOff } from '../gateway/hand-off';
import { Claims, Events, Pods } from '../kube/kinds';
import type { Cluster } from '../platform/watch-cluster';
import { describeWorkbench } from '../workbenches/describe';
import { jupyterCredentials } from '../workbenches/jupyter-token';
import { workbenchKind } from '../workbenches/notebook';
import { WorkbenchService } from '../workbenches/service';
import { WorkloadAddresses } from '../workloads/addresses';
import { LifeCycle } from '../workloads/life-cycle';
import { WorkloadViews } from '../workloads/views';
import { WorkloadStores } from '../workloads/workload-stores';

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
  const { client, cache, catalog, platform } = cluster;
  const { publicUrl } = options;
  const addresses = new WorkloadAddresses(options.workloadUrl);
  const sealer = new Sealer(options.sessionKey);
  const authenticator = new Authenticator(client, sealer);
  const authorizer = new Authorizer(client);

  const claims = cache.watch(Claims);
  const told = [Pods.kind, workbenchKind.child.kind];
  const events = cache.watch(Events, {
    keep: ({ involvedObject }) => told.includes(involvedObject.kind ?? ''),
  });
  const context = {
    catalog,
    addresses,
    events,
    eventsAbout: events.index(({ involvedObject }) => involvedObject.uid),
  };

  const notebooks = new WorkloadViews(new WorkloadStores(cache, workbenchKind), context, {
    describe: describeWorkbench,
  });
  const workbenches = new WorkbenchService(new LifeCycle(notebooks, client, catalog), {
    client,
    catalog,
    claims,
    platform,
  });

  const directory = createDirectory(
    [{ stores: notebooks.stores, credentials: jupyterCredentials(client) }],
    (name) => catalog.isProject(name),
  );
  const handOff = new HandOff(sealer, addresses, publicUrl);
  const gateway = new Gateway({ directory, addresses, authenticator, authorizer, handOff, publicUrl, log });
  const views: WorkloadViews[] = [notebooks];

  return {
    ...cluster,
    ...options,
    log,
    addresses,
    authenticator,
    authorizer,
    claims,
    views,
    workbenches,
    handOff,
    gateway,
  };
}
export type Services = ReturnType<typeof createServices>;
