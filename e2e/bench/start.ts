import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { freePort } from '../../backend/src/local/sockets';
import { DEFAULT_PACKAGES } from '../../backend/src/local/starter-catalog';
import { until } from '../../backend/test/support/driver';
import { install } from '../../backend/test/support/programs';
import { alternate, formatNumber, ratio, timed } from './measure';

async function firstAnswer(driver, url) {
  for (let tries = 0; (await driver.http(url).catch(() => ({}))).status !== 200; tries++) {
    if (tries > 6000) throw new Error(`${url} never answered.`);
    await setTimeout(20);
  }
}

export async function* start({ driver }) {
  const bin = join(await install(DEFAULT_PACKAGES, 'JupyterLab'), 'bin');
  async function directly() {
    const [port, HOME] = [await freePort(), mkdtempSync(join(driver.dataDir, 'run/home-'))];
    const flags = ['lab', '--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`];
    let child;
    const took = await timed(() => {
      child = spawn(join(bin, 'jupyter'), flags, {
        cwd: HOME,
        env: { HOME, PATH: `${bin}:/usr/bin:/bin` },
        stdio: 'ignore',
      });
      return firstAnswer(driver, `http://127.0.0.1:${port}/api`);
    });
    child.kill('SIGKILL');
    await once(child, 'exit');
    return took;
  }
  async function throughSlipway() {
    let workbench;
    const took = await timed(async () => {
      workbench = await driver.create('demo', { displayName: 'timed', imageSelection: 'jupyterlab:4.6' });
      await firstAnswer(driver, `${workbench.url}api`);
    });
    await driver.act(workbench, 'stop');
    await driver.reach(workbench, 'Stopped');
    return took;
  }
  // The first launch also compiles Python's byte code.
  await directly();
  yield ratio(
    'Create to first answer, against launching JupyterLab by hand',
    ' ms',
    ...(await alternate(7, [throughSlipway, directly])),
    { most: 1.6 },
  );
}

export async function* simultaneousCreates(fixture) {
  const { driver, image } = fixture;
  const people = fixture.users.slice(0, 100);
  await fixture.addProject('class');
  await fixture.waitUntilIdle();
  const states = async () =>
    (await driver.api('GET', 'projects/class/workbenches', undefined, people[0].token)).body.items.map(
      ({ state }) => state,
    );
  let [answers, failed] = [[], 0];
  const took = await timed(async () => {
    const body = { displayName: 'Exercise', imageSelection: image.selection };
    answers = await Promise.all(
      people.map(({ token }) => driver.api('POST', 'projects/class/workbenches', body, token)),
    );
    const allRun = async () => {
      const now = await states();
      failed = Math.max(failed, now.filter((state) => state === 'Failed').length);
      return now.every((state) => state === 'Running');
    };
    await until(allRun, undefined, 300_000).catch(() => undefined);
  });
  const errors = answers.filter(({ status }) => status !== 201).length + failed;
  const running = (await states()).filter((state) => state === 'Running').length;
  yield {
    measure: '100 people create a workbench at once, all under one name',
    slipway: `${running} Running after ${formatNumber(took / 1000, ' s')}`,
    result: `${errors} errors`,
    target: 'no error',
    met: errors === 0 && running === 100,
  };
  await driver.kubectl(['delete', 'notebooks', '--all', '-n', 'class', '--wait=false']);
  await until(async () => (await driver.list('pods', 'class')).length === 0, undefined, 300_000);
}
