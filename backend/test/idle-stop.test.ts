import { once } from 'node:events';
import { WebSocket } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { loopback } from './support/driver';
import { openKernel } from './support/kernel';
import { driver, podUid, useSuite } from './support/suite';

const suite = useSuite();
const edit = ({ project, name }, body) =>
  driver.api('PATCH', `projects/${project}/workbenches/${name}`, body);
const lab = (displayName) => suite.running({ displayName, imageSelection: 'jupyterlab:4.6' });
const ahead = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

test('only the idle one stops: not a silent cell, a terminal that prints, a refused probe or a reprieve', async () => {
  const forbidding = await suite.newImage({
    config: {
      Cmd: [
        process.execPath,
        '-e',
        'require("http").createServer((q, r) => r.writeHead(q.url.endsWith("/api") ? 200 : 403).end("{}")).listen(8888, process.env.POD_IP)',
      ],
    },
  });
  const [idle, cell, terminal, kept, refusing] = await Promise.all([
    ...['idle', 'cell', 'terminal', 'kept'].map(lab),
    suite.running({ displayName: 'refusing', imageSelection: forbidding.selection }),
  ]);

  const kernel = await openKernel(driver, cell);
  await kernel.run('import time');
  kernel.run('time.sleep(600)');
  await expect
    .poll(async () => (await driver.http(`${cell.url}api/kernels`)).body[0].execution_state)
    .toBe('busy');
  kernel.close();
  const { name } = (await driver.http(`${terminal.url}api/terminals`, { method: 'POST', json: {} })).body;
  const socket = new WebSocket(`${terminal.url.replace('http', 'ws')}terminals/websocket/${name}`, {
    dispatcher: loopback,
    headers: { authorization: `Bearer ${driver.access.tokens.scientist}` },
  });
  await once(socket, 'message');
  socket.send(JSON.stringify(['stdin', 'while sleep 1; do date; done\r']));
  await once(socket, 'message');
  socket.close();
  await edit(kept, { keepUntil: ahead(30) });

  const spared = [cell, terminal, kept, refusing];
  const uids = await Promise.all(spared.map(podUid));
  const began = Date.now();
  onTestFinished(await driver.changeSettings({ workbenchIdle: { defaultMinutes: 0.15, maxMinutes: 60 } }));
  expect(await driver.reach(idle, 'Stopped')).toMatchObject({
    reason: 'Idle',
    message: 'Stopped after 9 seconds without use.',
  });
  await driver.reach(cell, () => Date.now() - began > 22_000);
  for (const workbench of spared)
    expect(await driver.reach(workbench, () => true), workbench.name).toMatchObject({
      state: 'Running',
      restartNeeded: false,
    });
  expect(await Promise.all(spared.map(podUid))).toEqual(uids);
});

test('the clock begins at this start, and admins’ limits bind', async () => {
  onTestFinished(
    await driver.changeSettings({
      workbenchIdle: { defaultMinutes: 60, maxMinutes: 240, gpuMinutes: 30 },
      accelerators: [{ name: 'gpu', displayName: 'GPU', resource: 'example.test/gpu', maxCount: 1 }],
    }),
  );
  const workbench = await suite.running({ displayName: 'returning' });
  await driver.act(workbench, 'stop');
  await driver.reach(workbench, 'Stopped');
  await driver.kubectl([
    'annotate',
    'notebook',
    'returning',
    '--overwrite',
    `notebooks.kubeflow.org/last-activity=${ahead(-9 * 24 * 60)}`,
    '-n',
    suite.project,
  ]);
  await driver.act(workbench, 'start');
  expect((await driver.reach(workbench, 'Running')).idleStopAt > ahead(59)).toBe(true);

  for (const body of [{ idleMinutes: 0 }, { idleMinutes: 241 }, { keepUntil: ahead(241) }])
    expect((await edit(workbench, body)).body.detail).toMatch(/at most 4 hours/);
  expect(
    (await edit(workbench, { idleMinutes: 60, accelerator: { name: 'gpu', count: 1 } })).body.detail,
  ).toMatch(/at most 30 minutes/);
  const keepUntil = ahead(200);
  expect((await edit(workbench, { keepUntil })).body).toMatchObject({
    idleStopAt: keepUntil,
    restartNeeded: false,
  });
});
