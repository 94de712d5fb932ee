// The watch cache against the real API server, through a TCP relay that can drop or mute connections.
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { execa } from 'execa';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { KubeClient } from '../src/lib/kube/client';
import { Transport } from '../src/lib/kube/transport';
import { WatchCache } from '../src/lib/kube/watch-cache';
import { SettingsKind } from '../src/domain/settings';
import { unique } from './support/driver';
import { listen } from './support/listen';
import { driver, useSuite } from './support/suite';

const suite = useSuite();

/** Settings outside Slipway's namespace mean nothing, so they serve as objects. `alter` may change each call on its way to the API server. */
async function newWatch({ timing, alter = (call) => call } = {}) {
  const config = new KubeConfig();
  config.loadFromFile(driver.access.kubeconfig);
  const { port } = new URL(config.clusters[0].server);
  const relay = { links: new Set(), down: false };
  const address = await listen(
    createServer((client) => {
      if (relay.down) return client.destroy();
      const server = connect(Number(port), '127.0.0.1');
      for (const [from, to] of [
        [client, server],
        [server, client],
      ])
        from
          .on('error', () => undefined)
          .on('close', () => to.destroy())
          .pipe(to);
      relay.links.add({ client, server });
    }),
  );
  config.clusters[0] = { ...config.clusters[0], server: `https://${address}` };

  const transport = await Transport.connect(config);
  const calls = [];
  for (const method of ['json', 'stream']) {
    const send = transport[method].bind(transport);
    transport[method] = (call, ...rest) => {
      calls.push(call.query);
      return send(alter(call), ...rest);
    };
  }
  const label = unique('watched');
  const cache = new WatchCache(new KubeClient(transport), pino({ level: 'silent' }), timing);
  onTestFinished(() => {
    cache.stop();
    return transport.close();
  });
  let store;
  return {
    cache,
    calls,
    config,
    relay,
    start: () => {
      store = cache.watch(SettingsKind, { namespace: suite.project, labelSelector: label });
      return cache.synced();
    },
    names: () =>
      store
        .all()
        .map(({ metadata }) => metadata.name.slice(label.length + 1))
        .sort(),
    add: (...names) =>
      driver.apply(
        names.map((name) => ({
          apiVersion: 'slipway.dev/v1',
          kind: 'Settings',
          metadata: { namespace: suite.project, name: `${label}-${name}`, labels: { [label]: '' } },
        })),
      ),
    remove: (name) => driver.kubectl(['delete', 'settings', `${label}-${name}`, '-n', suite.project]),
    drop: () => relay.links.forEach(({ client }) => client.destroy()),
    lists: () => calls.filter((query) => !query.watch),
  };
}

test('it lists in pages, and bookmarks keep a quiet watch current', async () => {
  const watch = await newWatch({ timing: { pageSize: 2, watchSeconds: 3 } });
  await watch.add('a', 'b', 'c', 'd', 'e');
  await watch.start();
  expect(watch.names()).toEqual(['a', 'b', 'c', 'd', 'e']);
  const pages = watch.lists().length;
  expect(pages).toBeGreaterThanOrEqual(3);

  const listedAt = Number(watch.calls.at(-1).resourceVersion);
  await driver.apply({
    apiVersion: 'slipway.dev/v1',
    kind: 'Settings',
    metadata: { namespace: suite.project, name: 'unwatched' },
  });
  await expect.poll(() => Number(watch.calls.at(-1).resourceVersion)).toBeGreaterThan(listedAt);
  expect(watch.lists()).toHaveLength(pages);
});

test('five drops, with changes in the gaps: no second list, and no ghost', async () => {
  const watch = await newWatch({ timing: { minBackOffMs: 50, maxBackOffMs: 400 } });
  await watch.add('0');
  await watch.start();
  for (let round = 1; round <= 5; round++) {
    watch.relay.down = true;
    watch.drop();
    await expect.poll(() => watch.cache.stale).toBe(true);
    await Promise.all([watch.add(`${round}`), watch.remove(`${round - 1}`)]);
    watch.relay.down = false;
    await expect.poll(watch.names).toEqual([`${round}`]);
    expect(watch.cache.stale).toBe(false);
  }
  expect(watch.lists()).toHaveLength(1);
});

test('a connection that goes mute is given up at the deadline, and the data is marked stale', async () => {
  const watch = await newWatch({ timing: { idleMs: 1500 } });
  await watch.start();
  const health = [];
  watch.cache.onHealth((stale) => health.push(stale));
  for (const { server, client } of watch.relay.links) server.unpipe(client);
  await watch.add('unheard');
  await expect.poll(watch.names).toEqual(['unheard']);
  expect(health.slice(0, 2)).toEqual([true, false]);
});

// The API server itself answers 410: in the stream for a version from before the CRD, and as the status of a list
// whose version has been compacted away.
test.each([
  ['in the stream', { resourceVersion: '1' }],
  ['as the status', { resourceVersion: '1', resourceVersionMatch: 'Exact', watch: false }],
])('a 410 %s leads to a new list, which removes what was deleted meanwhile', async (_where, query) => {
  const etcd = { cwd: join(driver.dataDir, 'run'), reject: false };
  await execa(join(driver.access.bin, 'etcdctl'), ['--endpoints=unix://etcd.sock:0', 'compact', '2'], etcd);
  let expired = false;
  const alter = (call) => {
    if (!call.query.watch) expired = false;
    return expired ? { ...call, query: { ...call.query, ...query } } : call;
  };
  const watch = await newWatch({ alter });
  await watch.add('ghost', 'kept');
  await watch.start();
  watch.relay.down = true;
  watch.drop();
  await watch.remove('ghost');
  expired = true;
  watch.relay.down = false;
  await expect.poll(watch.names).toEqual(['kept']);
  expect(watch.lists()).toHaveLength(2);
});

test('a rotated token is picked up', async () => {
  const watch = await newWatch();
  await watch.start();
  const [user] = watch.config.users;
  watch.config.users[0] = { ...user, token: 'revoked' };
  watch.drop();
  await expect.poll(() => watch.calls.length).toBeGreaterThan(3);
  expect(watch.cache.stale).toBe(true);
  watch.config.users[0] = user;
  await watch.add('after');
  await expect.poll(watch.names).toEqual(['after']);
});
