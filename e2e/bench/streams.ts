import { get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { pathOf } from '../../backend/src/lib/kube/client';
import { Notebooks } from '../../backend/src/domain/workbenches/notebook';
import { formatNumber, percentile } from './measure';
import { inParallel, range } from './fixture';

/** Opens `each` streams for every user, like browser tabs that do not share a stream. */
const open = ({ driver, users }, each, onData = () => undefined) =>
  inParallel(
    users.flatMap((user) => range(each).map(() => user)),
    ({ cookie }) =>
      new Promise((resolve, reject) => {
        get(
          `${driver.access.url.replace('localhost', '127.0.0.1')}/api/v1/stream`,
          { agent: false, headers: { cookie } },
          (response) =>
            response.statusCode === 200
              ? resolve(response.on('data', onData).on('error', () => undefined))
              : reject(new Error(`A stream got ${response.statusCode}.`)),
        ).on('error', reject);
      }),
  );

/** The number of API server requests from service accounts, which here are Slipway's server and controller. */
async function requestsSoFar(driver) {
  const metrics = await driver.kubectl(['get', '--raw', '/metrics']);
  return Number(
    /^apiserver_flowcontrol_dispatched_requests_total\{flow_schema="service-accounts".*\} (\S+)/m.exec(
      metrics,
    )[1],
  );
}

export async function* streams(fixture) {
  const { driver, client } = fixture;
  await fixture.addProject('live');
  await fixture.addWorkbench('live', 'watched');
  await fixture.waitUntilIdle();

  const CHANGES = 60;
  const [sentAt, measured, bare] = [[], [], []];
  const recordDelaysIn = (delays) => (chunk) => {
    for (const [, number] of chunk.toString().matchAll(/Change (\d+)"/g))
      delays.push(performance.now() - sentAt[number]);
  };
  const watch = await client.transport.stream(
    {
      method: 'GET',
      path: pathOf(Notebooks, { namespace: 'live' }),
      query: { watch: true, resourceVersion: 0 },
    },
    0,
  );
  const readers = [
    watch.on('data', recordDelaysIn(bare)).on('error', () => undefined),
    ...(await open(fixture, 5, recordDelaysIn(measured))),
  ];
  for (const number of range(CHANGES)) {
    sentAt.push(performance.now());
    await Promise.all([fixture.rename('live', 'watched', `Change ${number}`), setTimeout(500)]);
  }
  for (const reader of readers) reader.destroy();
  if (measured.length !== CHANGES * 1000)
    throw new Error(`${measured.length} of ${CHANGES * 1000} events arrived.`);
  const [p95, baseline] = [percentile(measured, 0.95), percentile(bare, 0.95)];
  yield {
    measure: 'A change to 1,000 streams, p95, against a bare watch',
    slipway: formatNumber(p95, ' ms'),
    baseline: formatNumber(baseline, ' ms'),
    result: `+${formatNumber(p95 - baseline, ' ms')}`,
    target: '+100 ms or less',
    met: p95 - baseline <= 100,
  };

  const idle = async (tabs) => {
    const opened = await open(fixture, tabs);
    const before = await requestsSoFar(driver);
    // Each watch is renewed once in 30 s.
    await setTimeout(30_000);
    const count = (await requestsSoFar(driver)) - before;
    for (const stream of opened) stream.destroy();
    return count;
  };
  const [one, twenty] = [await idle(1), await idle(20)];
  yield {
    measure: 'API server requests in 30 s, 20 idle tabs a user against one',
    slipway: twenty,
    baseline: one,
    result: formatNumber(twenty / one, '×'),
    target: 'the same (1.1×)',
    met: twenty <= one * 1.1,
  };
}
