// Each fault strikes under traffic. support/traffic.ts checks what must hold after every one of them.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, get, request as forward } from 'node:http';
import { beforeAll, describe, expect, test } from 'vitest';
import { startRelay } from '../support/api-server-proxy';
import { until } from '../support/driver';
import { dockerTag, imageStream, offer, push, statusOf } from '../support/images';
import { secret } from '../support/kube-objects';
import { listen } from '../support/listen';
import { useOwnCluster } from '../support/own-cluster';
import { scratchFile, startReplica } from '../support/replica';
import { underTraffic } from '../support/traffic';

const launch = useOwnCluster();
const PATIENT = { timeout: 120_000 };
/** Each call needs an access review, so all may fail while the server cannot use the API server. */
const ALL_CALLS = ['list', 'edit', 'open'];
let driver, image;
beforeAll(async () => {
  driver = await launch();
  image = await offer(driver);
});

const bodyOf = (displayName, more) => ({ displayName, imageSelection: image.selection, ...more });

/** A project with a running workbench, and a replica that reaches the cluster through a relay. */
async function setUp(context, { user, timings, mayBeUnavailable } = {}) {
  const { onTestFinished } = context;
  const project = await driver.project();
  const relay = await startRelay(driver, user, onTestFinished);
  const flags = { 'sign-in': 'token', timings: JSON.stringify({ watchMaxBackOffMs: 2000, ...timings }) };
  const newReplica = async () => {
    const replica = await startReplica(driver, flags, { kubeconfig: relay.kubeconfig });
    onTestFinished(() => replica.stop('SIGKILL'));
    return replica;
  };
  const [server, workbench] = await Promise.all([newReplica(), driver.create(project, bodyOf('steady'))]);
  const ghost = async () => {
    const { name } = await server.reach(await driver.create(project, bodyOf('ghost')), 'Running');
    return () => driver.kube.delete('notebook', project, name).then(() => true);
  };
  return {
    project,
    relay,
    server,
    newReplica,
    ghost,
    strike: (fault) => underTraffic(context, { driver, server, workbench, mayBeUnavailable }, fault),
  };
}

// These mostly wait, and each breaks only its own replica.
describe.concurrent('between a server and the cluster', () => {
  test('a watch goes mute', async (context) => {
    const { relay, ghost, strike } = await setUp(context, {
      timings: { watchTimeoutMs: 5000, watchIdleMs: 10_000 },
    });
    const remove = await ghost();
    await strike(async ({ reportedStale }) => {
      relay.mute();
      await remove();
      await until(reportedStale);
    });
  });

  test('watches drop five times, and then expire, with a delete in the gap', async (context) => {
    const { relay, ghost, strike } = await setUp(context);
    const remove = await ghost();
    await strike(async ({ reportedStale }) => {
      for (let drops = 0; drops < 5; drops++) {
        await until(() => relay.watches.size > 0);
        relay.drop();
      }
      relay.before = ({ url }) => !url.includes('watch=true');
      relay.drop();
      await remove();
      await until(reportedStale);
      let listed = false;
      relay.before = (request) => {
        if (!request.url.startsWith('/apis/kubeflow.org/v1/notebooks')) return;
        listed ||= !request.url.includes('watch=true');
        if (!listed) request.url = request.url.replace(/resourceVersion=\d+/, 'resourceVersion=1');
      };
      await until(() => listed);
    });
  });

  test('its token is rotated, and the old one revoked', async (context) => {
    const issue = async (name) => {
      await driver.kube.create(secret('slipway', name));
      return driver.kube.createToken('slipway', 'slipway-server', {
        boundObjectRef: { apiVersion: 'v1', kind: 'Secret', name },
      });
    };
    // As a Pod is given its token.
    const tokenFile = scratchFile(driver, await issue('old'));
    const { relay, strike } = await setUp(context, {
      user: { 'auth-provider': { name: 'tokenFile', config: { tokenFile } } },
      mayBeUnavailable: ALL_CALLS,
    });
    const [next, seen] = [await issue('new'), new Set()];
    relay.before = ({ headers }) => seen.add(headers.authorization);
    await strike(async () => {
      writeFileSync(tokenFile, next);
      await driver.kube.delete('secret', 'slipway', 'old');
      await until(() => seen.has(`Bearer ${next}`), undefined, PATIENT.timeout);
    });
  });

  test('a server is killed between the writes of a create', async (context) => {
    const { project, relay, newReplica, strike } = await setUp(context);
    async function dieBefore(resource, body) {
      const doomed = await newReplica();
      relay.before = ({ method, url }) =>
        !(
          method === 'POST' &&
          url.includes(`/${resource}?`) &&
          !url.includes('dryRun') &&
          doomed.stop('SIGKILL')
        );
      await expect(doomed.api('POST', `projects/${project}/workbenches`, body)).rejects.toThrow();
      expect(await driver.get('notebook', project, body.displayName)).toBeDefined();
    }
    const variables = [{ name: 'KEY', kind: 'secret', value: 'hunter2' }];
    await strike(async () => {
      await dieBefore('persistentvolumeclaims', bodyOf('finished', { homeVolumeSize: '3Gi', variables }));
      await dieBefore('secrets', bodyOf('undone', { variables }));
      expect(
        (await driver.http((await driver.reach({ project, name: 'finished' }, 'Running')).url)).body.env.KEY,
      ).toBe('hunter2');
      const leftovers = async () =>
        (await driver.list('notebooks,statefulsets,pods,services,networkpolicies,secrets,pvc', project))
          .map(({ kind, metadata }) => `${kind}/${metadata.name}`)
          .join();
      await context.expect.poll(leftovers, PATIENT).not.toContain('undone');
    });
    expect((await driver.get('pvc', project, 'finished-storage')).spec.resources.requests.storage).toBe(
      '3Gi',
    );
    expect((await driver.get('notebook', project, 'finished')).metadata.annotations).not.toHaveProperty([
      'slipway.dev/unfinished',
    ]);
  });

  test('a browser stops reading its stream', async (context) => {
    const { project, server, strike } = await setUp(context);
    const headers = { authorization: `Bearer ${driver.access.tokens.scientist}` };
    const [stuck] = await once(get(`http://127.0.0.1:${server.port}/api/v1/stream`, { headers }), 'response');
    const { name } = await driver.create(project, bodyOf('chatty'));
    await driver.act({ project, name }, 'stop');
    await strike(async ({ stream }) => {
      // 24 MB of events: more than the limit and the kernel's buffers together.
      for (let round = 0; round < 50; round++) {
        const variables = [...'ABCDEFGH'].map((letter) => ({
          name: letter,
          value: `${round} `.padEnd(60_000, 'x'),
        }));
        expect(
          (await server.api('PATCH', `projects/${project}/workbenches/${name}`, { variables })).status,
        ).toBe(200);
      }
      await until(() => stream.events.some(({ item }) => item?.variables[0]?.value?.startsWith('49 ')));
    });
    await expect(stuck.toArray()).rejects.toThrow('aborted');
    await driver.api('DELETE', `projects/${project}/workbenches/${name}`);
  });
});

test('the registry is down, slow, and then answers 429', async (context) => {
  const { project, server, strike } = await setUp(context);
  let trouble;
  const TROUBLES = {
    down: (_request, response) => response.destroy(),
    slow: () => undefined,
    limiting: (_request, response) => response.writeHead(429).end(),
  };
  const address = await listen(
    createServer((request, response) => {
      if (trouble) return TROUBLES[trouble](request, response);
      const { method, headers, url } = request;
      request.pipe(
        forward(`http://${driver.access.registry}${url}`, { method, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ),
      );
    }).on('clientError', (_error, socket) => socket.destroy()),
  );
  const restore = await driver.changeSettings({
    allowedRegistries: [driver.access.registry, address],
    importIntervalSeconds: 1,
  });
  const first = await push(driver, 'test/shaky', '1');
  await driver.apply(
    imageStream('shaky', [dockerTag('1', `${address}/test/shaky:1`, { importPolicy: { scheduled: true } })]),
  );
  const status = () => statusOf(driver, 'shaky', '1');
  await until(async () => (await status())?.items?.[0]?.image === first);

  await strike(async () => {
    let said;
    for (trouble of Object.keys(TROUBLES)) {
      const message = async () => (await status()).conditions?.[0]?.message;
      await until(
        async () => ![undefined, said].includes(await message()),
        () => `an import to fail while the registry is ${trouble}`,
      );
      said = await message();
      expect((await status()).items[0].image).toBe(first);
      // Other images import meanwhile.
      await image.move();
    }
    const waiting = await server.create(project, { displayName: 'waiting', imageSelection: 'shaky:1' });
    await server.reachThroughFailure(waiting, ({ reason }) => reason === 'ImagePullFailed');
    const second = await push(driver, 'test/shaky', '1');
    trouble = undefined;
    await server.reach(waiting, ({ state, updateAvailable }) => state === 'Running' && updateAvailable);
    expect((await status()).items.map((item) => item.image)).toEqual([second, first]);
  });
  await restore();
});

test('the controller is killed in the middle of many starts', async (context) => {
  const { project, server, strike } = await setUp(context);
  await strike(async () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    for (const name of names) await server.act(await server.create(project, bodyOf(name)), 'stop');
    for (const name of names) await server.reach({ project, name }, 'Stopped');
    await Promise.all(names.map((name) => server.act({ project, name }, 'start')));
    driver.signalProgram('controller');
    for (const name of names) await server.reach({ project, name }, 'Running');
    const kinds = ['statefulsets', 'pods', 'services', 'networkpolicies', 'secrets', 'pvc'];
    for (const kind of kinds) expect(await driver.list(kind, project), kind).toHaveLength(names.length + 1);
  });
});

test('the API server is killed, and comes back', async (context) => {
  const { project, server, ghost, strike } = await setUp(context, { mayBeUnavailable: ALL_CALLS });
  const remove = await ghost();
  await strike(async ({ reportedStale }) => {
    driver.signalProgram('kube-apiserver');
    await until(reportedStale);
    await until(() => remove().catch(() => false));
    const created = await until(() => server.create(project, bodyOf('afterwards')).catch(() => false));
    await until(
      async () =>
        (await server.api('GET', `projects/${project}/workbenches/${created.name}`)).body.state === 'Running',
      undefined,
      PATIENT.timeout,
    );
  });
});
