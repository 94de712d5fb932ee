import { once } from 'node:events';
import { createServer } from 'node:http';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { WatchCache } from '../kube/watch-cache';

/** The metrics that the server and the controller both have. */
export function createRegistry(cache: WatchCache): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const perKind = (
    name: string,
    help: string,
    valueOf: (watch: ReturnType<WatchCache['health']>[number]) => number,
  ) =>
    new Gauge({
      name,
      help,
      labelNames: ['kind'],
      registers: [registry],
      collect() {
        this.reset();
        for (const watch of cache.health()) this.inc({ kind: watch.kind }, valueOf(watch));
      },
    });
  perKind(
    'slipway_watches_stale',
    'Watches that are interrupted, so that their cache may be out of date.',
    ({ live }) => Number(!live),
  );
  perKind('slipway_cached_objects', 'Objects in the watch cache.', ({ objects }) => objects);
  return registry;
}

/** Serves `/metrics`, and `/contract` for the controller to read, on a port that the Ingress does not expose. */
export async function serveMetrics(
  registry: Registry,
  contract: object,
  address: { host: string; port: number },
): Promise<void> {
  const server = createServer(({ url }, response) => {
    if (url === '/contract')
      response.setHeader('content-type', 'application/json').end(JSON.stringify(contract));
    else if (url !== '/metrics') response.writeHead(404).end();
    else
      void registry
        .metrics()
        .then((text) => response.setHeader('content-type', registry.contentType).end(text));
  });
  await once(server.listen(address).unref(), 'listening');
}
