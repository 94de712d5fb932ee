import type { Collection } from '@slipway/shared/api/stream';
import type { Logger } from 'pino';
import type { Cluster } from '../../domain/watch-cluster';
import { jupyterCredentials } from '../../domain/workbenches/jupyter-token';
import { trafficRecorder } from './record-traffic';
import type { GatewayBackend } from './route-table';

/** How the gateway treats each kind of workload. */
export function gatewayBackends({ client, settings, kinds }: Cluster, log: Logger): GatewayBackend[] {
  const hooks: Record<Collection, Omit<GatewayBackend, 'stores'>> = {
    workbenches: { credentials: jupyterCredentials(client) },
    tensorboards: { onTraffic: trafficRecorder(client, settings, log) },
  };
  return kinds.map((stores) => ({ stores, ...hooks[stores.kind.collection] }));
}
