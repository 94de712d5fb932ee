import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { openStream } from './event-stream';

const GROWTH_LIMIT_MB = 200;
const residentMb = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/**
 * Runs `fault` while someone lists, renames and uses a running workbench through `server`, and then checks what must
 * hold after any fault. `driver` reaches the cluster directly.
 */
export async function underTraffic({ expect }, driver, server, workbench, fault) {
  const { project, name } = workbench;
  const path = `projects/${project}/workbenches`;
  const { url } = await server.reach(workbench, 'Running');
  const podNow = async () => {
    const { metadata, status } = await driver.get('pod', project, `${name}-0`);
    return [metadata.uid, status.containerStatuses[0].restartCount];
  };
  const [pod, memory, stream] = [
    await podNow(),
    residentMb(server.pid),
    await openStream(server, 'scientist'),
  ];
  await server.http(`${url}?file=kept`, { method: 'PUT', body: 'precious' });

  const statuses = new Set();
  let over = false;
  const traffic = (async () => {
    for (let round = 0; !over && round < 3000; round++, await setTimeout(100)) {
      const calls = [
        server.api('GET', path),
        server.api('PATCH', `${path}/${name}`, { description: `round ${round}` }),
        server.http(url),
      ];
      for (const { value } of await Promise.allSettled(calls)) statuses.add(value?.status);
    }
  })();
  try {
    await fault({ saidStale: () => stream.events.some(({ stale }) => stale), stream });
  } finally {
    over = true;
    await traffic;
    stream.close();
  }

  const patient = { timeout: 90_000 };
  await expect.poll(async () => (await server.http('/readyz')).body.stale, patient).toBe(false);
  const names = (items) => items.map((item) => item.name ?? item.metadata.name).sort();
  await expect
    .poll(async () => names((await server.api('GET', path)).body.items), patient)
    .toEqual(names(await driver.list('notebooks', project)));
  await expect
    .poll(
      async () => (await server.api('PATCH', `${path}/${name}`, { description: 'after' })).body.description,
    )
    .toBe('after');
  expect([...statuses].filter((status) => ![200, 503, undefined].includes(status))).toEqual([]);
  expect(await podNow()).toEqual(pod);
  expect((await server.http(`${url}?file=kept`)).text).toBe('precious');
  expect(residentMb(server.pid) - memory).toBeLessThan(GROWTH_LIMIT_MB);
}
