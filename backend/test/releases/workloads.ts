// The workloads that a release is captured with. All but the hand-written one are made through its own API.
import { join } from 'node:path';
import { execa } from 'execa';
import { Driver, until } from '../support/driver';
import { dockerTag, imageStream, statusOf } from '../support/images';
import { reservePort } from '../support/launch';
import { PROJECT } from '../support/releases/fixtures';
import { pushBuild, TENSORBOARD_STREAM, WORKBENCH_STREAM } from '../support/releases/images';
import { notebook, triggers } from '../support/resources';

const imageSelection = `${WORKBENCH_STREAM}:1`;
const EDIT = { size: 'medium', variables: [{ name: 'EDITED', value: 'yes' }] };
const workload = (name) => ({ project: PROJECT, name });

async function send(driver, method, path, body, as) {
  const { status, text } = await driver.api(method, path, body, as);
  if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`);
}

const edit = (driver, name, body) => send(driver, 'PATCH', `projects/${PROJECT}/workbenches/${name}`, body);

/** Pushes a new build, and waits until the release has imported it. */
async function publish(driver, stream, { labels, annotations } = {}) {
  const digest = await pushBuild(driver, stream);
  const tag = dockerTag('1', `${driver.access.registry}/test/${stream}:1`, { generation: 0, annotations });
  await driver.apply(imageStream(stream, [tag], { labels }));
  await until(async () => (await statusOf(driver, stream, '1'))?.items?.[0].image === digest);
  return digest;
}

export async function createWorkloads(driver) {
  await driver.project(PROJECT);
  const workbenchIdle = { defaultMinutes: 600, maxMinutes: 1200, gpuMinutes: 60 };
  const { sizes } = (await driver.api('GET', 'admin/settings', undefined, 'admin')).body;
  await send(driver, 'PATCH', 'admin/settings', { workbenchIdle, sizes, homeVolumeSize: '5Gi' }, 'admin');
  const firstBuild = await publish(driver, WORKBENCH_STREAM);
  await publish(driver, TENSORBOARD_STREAM, {
    labels: { 'slipway.dev/tensorboard-image': 'true' },
    annotations: { 'slipway.dev/tensorboard-version': '2.20' },
  });
  await send(driver, 'POST', `projects/${PROJECT}/volumes`, { displayName: 'data', size: '1Gi' });

  const create = async (displayName, body) =>
    driver.reach(await driver.create(PROJECT, { displayName, imageSelection, ...body }), 'Running');
  await Promise.all(['behind', 'pinned', 'updated'].map((name) => create(name)));
  await edit(driver, 'pinned', { pinnedDigest: firstBuild });
  const secondBuild = await publish(driver, WORKBENCH_STREAM);
  await driver.reach(workload('updated'), ({ updateAvailable }) => updateAvailable);
  await driver.act(workload('updated'), 'restart');
  await driver.reach(
    workload('updated'),
    ({ state, digest }) => state === 'Running' && digest === secondBuild,
  );

  await Promise.all(['plain', 'stopped', 'edited'].map((name) => create(name)));
  await create('configured', {
    description: 'Has one of everything.',
    size: 'medium',
    idleMinutes: 900,
    variables: [
      { name: 'MODE', value: 'fast' },
      { name: 'PASSWORD', kind: 'secret', value: 'made up' },
    ],
    mounts: [{ volume: 'data', path: 'data', readOnly: true }],
  });
  await edit(driver, 'edited', EDIT);
  await driver.act(workload('stopped'), 'stop');
  await driver.reach(workload('stopped'), 'Stopped');

  const container = { name: 'by-hand', image: ' ', env: [{ name: 'AUTHOR', value: 'kubectl' }] };
  const trigger = triggers(['by-hand', imageSelection, 'slipway']);
  await driver.apply(notebook(PROJECT, 'by-hand', [container], trigger), 'scientist');
  await driver.reach(workload('by-hand'), 'Running');

  const runs = [{ name: 'train', location: 'pvc://data/' }];
  const body = { displayName: 'board', imageSelection: `${TENSORBOARD_STREAM}:1`, runs };
  const board = await driver.create(PROJECT, body, 'tensorboards');
  await driver.reach(board, 'Running', 'tensorboards');
  await driver.reach(board, ({ runStates }) => runStates[0] === 'NoEvents', 'tensorboards');
}

/**
 * A Notebook with an edit that waits, as a server that is set up for Kubeflow's controller stores it, and the same
 * Notebook after that server has applied the edit.
 */
export async function createPendingEdit(driver, entry) {
  const name = 'waiting';
  await driver.reach(await driver.create(PROJECT, { displayName: name, imageSelection }), 'Running');
  const port = await reservePort();
  const url = `http://localhost:${port}`;
  const flags = {
    kubeconfig: join(driver.dataDir, 'run/slipway-server.kubeconfig'),
    port,
    'public-url': url,
    'workload-url': `http://*.localhost:${port}`,
    'sign-in': 'token',
    'notebook-controller': 'kubeflow',
    'platform-url': 'https://platform.example.test',
  };
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  const server = execa(process.execPath, [entry, 'serve', ...args], { reject: false });
  try {
    const external = new Driver(driver.dataDir);
    external.access.url = url;
    await until(async () => (await external.http('/readyz').catch(() => undefined))?.status === 200);
    // Another stream with the same build, so that the annotations that name the image wait too.
    await driver.apply(
      imageStream('released-other', [dockerTag('1', `${driver.access.registry}/test/${WORKBENCH_STREAM}:1`)]),
    );
    const offered = async () => (await external.api('GET', `projects/${PROJECT}/images`)).text;
    await until(async () => (await offered()).includes('released-other:1'));
    await edit(external, name, { ...EDIT, imageSelection: 'released-other:1' });
    const stored = await driver.get('notebook', PROJECT, name);
    await send(external, 'POST', `projects/${PROJECT}/workbenches/${name}/restart`);
    return { stored, applied: await driver.get('notebook', PROJECT, name) };
  } finally {
    server.kill();
    await server;
  }
}
