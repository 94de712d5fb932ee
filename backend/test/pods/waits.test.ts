// Waits that end with a cause, and advice that is then followed. src/domain/workloads/status.test.ts lists every wait.

import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname } from 'node:path';
import { beforeAll, describe, test } from 'vitest';
import { until } from '../support/driver';
import { offer, runningScript } from '../support/images';
import { resourceQuota, secret } from '../support/kube-objects';
import { listen } from '../support/listen';
import { mentioning } from '../support/mentioning';
import { useOwnCluster } from '../support/own-cluster';
import { scratchFile } from '../support/replica';
import { notebook } from '../support/resources';
import { SHORT_TIMINGS } from '../support/timings';

const launchCluster = useOwnCluster();
let driver, image;

beforeAll(async () => {
  driver = await launchCluster({
    SLIPWAY_TIMINGS: JSON.stringify({ ...SHORT_TIMINGS, stepGraceMs: 5000, controllerGraceMs: 5000 }),
  });
  image = await offer(driver);
});

const create = (displayName, body) =>
  driver.create('demo', { displayName, imageSelection: image.selection, ...body });
const runs = (workbench) => driver.reachThroughFailure(workbench, 'Running');
const advised = (workbench, fact) =>
  driver.reachThroughFailure(workbench, ({ nextStep }) => nextStep?.includes(fact));

describe.concurrent('advice that works', () => {
  test('an image that never answers names the probe, and another image applies at once', async ({
    expect,
  }) => {
    const silent = await offer(driver, { config: runningScript('setInterval(() => {}, 1000)') });
    const workbench = await create('silent', { imageSelection: silent.selection });
    expect(await advised(workbench, 'another image')).toMatchObject({
      state: 'Starting',
      overdue: true,
      message: mentioning('GET /notebook/demo/silent/api', 'port 8888', '5 seconds'),
    });
    await driver.edit(workbench, { imageSelection: image.selection });
    expect((await runs(workbench)).digest).toBe(image.digest);
  });

  test('Open Data Hub’s lock, where Open Data Hub does not run', async ({ expect }) => {
    const workbench = { project: 'demo', name: 'locked' };
    const lock = { 'kubeflow-resource-stopped': 'odh-notebook-controller-lock' };
    await driver.apply(
      notebook('demo', 'locked', [{ name: 'locked', image: image.pullSpec }], lock),
      'scientist',
    );
    expect((await advised(workbench, 'Restart')).message).toEqual(
      mentioning('kubeflow-resource-stopped', 'lock'),
    );
    await driver.act(workbench, 'restart');
    await runs(workbench);
  });

  test('a PATH that hides the image’s programs', async ({ expect }) => {
    const { Cmd } = runningScript(
      `require('http').createServer((q, r) => r.end()).listen(8888, process.env.POD_IP)`,
    );
    const program = scratchFile(driver, '') + '-server';
    symlinkSync(Cmd[0], program);
    const viaPath = await offer(driver, {
      config: { Env: [`PATH=${dirname(program)}`], Cmd: [basename(program), ...Cmd.slice(1)] },
    });
    const workbench = await create('path', {
      imageSelection: viaPath.selection,
      variables: [{ name: 'PATH', value: '/opt/tools:$PATH' }],
    });
    expect((await advised(workbench, 'variable PATH')).state).toBe('Failed');
    await driver.edit(workbench, { variables: [] });
    await runs(workbench);
  });

  test('a pin on a blocked build', async ({ expect }) => {
    const moving = await offer(driver);
    const workbench = await runs(await create('pinned', { imageSelection: moving.selection }));
    await driver.edit(workbench, { pinnedDigest: moving.digest });
    const fixed = await moving.move();
    await driver.block(moving.digest, 0);
    await driver.reach(workbench, 'Stopped');
    expect((await driver.act(workbench, 'start')).body.errors).toEqual([
      { field: 'pinnedDigest', message: mentioning('blocked', 'Unpin') },
    ]);
    await advised(workbench, 'Unpin');
    await driver.edit(workbench, { pinnedDigest: null, restart: true });
    expect((await runs(workbench)).digest).toBe(fixed);
  });

  test('more than the whole quota, for a workbench and for a TensorBoard', async ({ expect }) => {
    const project = await driver.project();
    await driver.kube.create(resourceQuota(project, 'memory', { 'requests.memory': '256Mi' }));
    await until(async () => (await driver.get('quota', project, 'memory')).status.used);
    const workbench = await driver.create(project, { displayName: 'big', imageSelection: image.selection });
    const board = await driver.create(
      project,
      { displayName: 'board', runs: [{ name: 'run', location: 'pvc://big-storage/' }] },
      'tensorboards',
    );
    const overQuota = (workload, collection) =>
      driver.reachThroughFailure(workload, ({ reason }) => reason === 'QuotaExceeded', collection);
    expect(await overQuota(workbench)).toMatchObject({
      message: mentioning('1 GiB', 'whole quota', '256 MiB'),
      nextStep: mentioning('raise', 'Waiting will not help'),
    });
    expect((await overQuota(board, 'tensorboards')).nextStep).toMatch(/^(?!.*size).*raise/);
    await driver.api('DELETE', `projects/${project}/tensorboards/board`);
    await driver.patch('quota', project, 'memory', { spec: { hard: { 'requests.memory': '2Gi' } } });
    await runs(workbench);
  });

  test('an S3 endpoint that accepts and never answers', async ({ expect, onTestFinished }) => {
    const endpoint = `http://${await listen(
      createServer(() => undefined),
      onTestFinished,
    )}`;
    await driver.apply(secret('demo', 'keys', { AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b' }));
    const body = {
      displayName: 'remote',
      runs: [{ name: 'remote', location: 's3://bucket/run' }],
      s3: { secret: 'keys', endpoint },
    };
    const board = await driver.create('demo', body, 'tensorboards');
    const read = () => driver.read(board, 'tensorboards');
    // The first start of this image installs its packages.
    await until(
      async () =>
        (await driver.list('pods', 'demo')).some(
          ({ status }) => status.initContainerStatuses?.[0].state.running,
        ),
      undefined,
      300_000,
    );
    await expect
      .poll(async () => (await read()).steps.find(({ progress }) => progress === 'active')?.label)
      .toContain('check-runs');
    await expect.poll(read, { timeout: 90_000 }).toMatchObject({
      state: 'Failed',
      reason: 'CannotRead',
      message: mentioning(endpoint, '30 seconds'),
      nextStep: mentioning('S3 endpoint'),
    });
  });
});
