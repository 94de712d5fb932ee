// Nothing stops or changes unless someone asked for it.
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { dockerConfig } from '../../src/domain/catalog/pull-secrets';
import { adminApi } from '../support/admin-api';
import { unique, until } from '../support/driver';
import { UNUSED_JUPYTER } from '../support/images';
import { secret } from '../support/kube-objects';
import { mentioning } from '../support/mentioning';
import { viewer } from '../support/resources';
import { driver, podUid, useSuite } from '../support/suite';
import { SHORT_TIMINGS } from '../support/timings';

const suite = useSuite();
beforeAll(async () => void suite.cleanUp(await driver.changeSettings({})));

async function runningOn(image, body) {
  return suite.running({ displayName: unique('work'), imageSelection: image.selection, ...body });
}

test('an odd deadline is read, or shown as malformed, and stops nothing', async () => {
  const images = await Promise.all([1, 2, 3].map(() => suite.newImage()));
  const [withComma, malformed, due] = await Promise.all(images.map((image) => runningOn(image)));
  const deadlines = [
    '2999-01-01T00:00:00,000000000+00:00',
    '2999-01-01T00:00:00ZT',
    '2020-01-01t00:00:00,5z',
  ];
  onTestFinished(
    await driver.changeSettings({
      blockedDigests: images.map(({ digest }, index) => ({ digest, deadline: deadlines[index] })),
    }),
  );

  // The controller has gone through all three by the time that this one has stopped.
  await driver.reach(due, 'Stopped');
  expect(await driver.read(withComma)).toMatchObject({
    state: 'Running',
    notice: { deadline: '2999-01-01T00:00:00.000Z' },
  });
  expect(await driver.read(malformed)).toMatchObject({ state: 'Running', imageStatus: 'Blocked' });
  expect((await adminApi('GET', 'blocked-digests')).body.items[1].malformedDeadline).toBe(deadlines[1]);
});

test('a Pod with a workbench’s labels does not become its Pod', async () => {
  const workbench = await runningOn(suite.image);
  const { project, name, url } = workbench;
  const uid = await podUid(workbench);
  const labels = { 'notebook-name': name, statefulset: name };
  // Kubernetes gives times in seconds, and the newest Pod would win.
  const { creationTimestamp } = (await driver.get('pod', project, `${name}-0`)).metadata;
  await until(() => Date.now() > Date.parse(creationTimestamp) + 1000);

  const board = viewer(project, 'board', 'tensorboard:2.20');
  board.spec.podTemplateSpec = { metadata: { labels } };
  await driver.apply(board, 'scientist');
  const container = { name, image: suite.image.pullSpec, env: [{ name: 'FOREIGN', value: 'yes' }] };
  await driver.apply({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace: project, name: 'foreign', labels },
    spec: { containers: [container] },
  });
  await driver.reach({ project, name: 'board' }, 'Running', 'tensorboards');
  await until(async () => (await driver.get('pod', project, 'foreign')).status.phase === 'Running');

  expect(await driver.read(workbench)).toMatchObject({ state: 'Running', digest: suite.image.digest });
  expect((await driver.http(url)).body.env).not.toHaveProperty('FOREIGN');
  await driver.edit(workbench, { variables: [{ name: 'A', value: '1' }] });
  await driver.reach(workbench, ({ restartNeeded }) => restartNeeded);
  expect(await podUid(workbench)).toBe(uid);
  // The workbench's Service selects by label.
  expect(
    (await driver.get('deployment', project, 'board-deployment')).spec.template.metadata.labels,
  ).not.toHaveProperty('statefulset');

  await driver.act(workbench, 'stop');
  await driver.reach(workbench, 'Stopped');
  expect(await driver.get('pod', project, 'foreign')).toBeDefined();
});

describe('a deleted Pod', () => {
  async function editAndMove() {
    const image = await suite.newImage();
    const workbench = await runningOn(image);
    await driver.edit(workbench, { variables: [{ name: 'SAVED', value: 'for later' }] });
    await image.move();
    await driver.reach(workbench, ({ updateAvailable }) => updateAvailable);
    return { workbench, uid: await podUid(workbench) };
  }

  test('comes back as it was, without the saved edit or the new build', async () => {
    const { workbench, uid } = await editAndMove();
    await driver.kube.delete('pod', suite.project, `${workbench.name}-0`);
    await expect.poll(async () => (await podUid(workbench)) ?? uid).not.toBe(uid);
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      digest: workbench.digest,
      restartNeeded: true,
      updateAvailable: true,
    });
    expect((await driver.http(workbench.url)).body.env).not.toHaveProperty('SAVED');
  });

  test('stays stopped if its build is blocked, and says why', async () => {
    const { workbench } = await editAndMove();
    await driver.block(workbench.digest);
    await driver.reach(
      workbench,
      ({ imageStatus, state }) => imageStatus === 'Blocked' && state === 'Running',
    );
    await driver.kube.delete('pod', suite.project, `${workbench.name}-0`);
    expect(await driver.reach(workbench, 'Stopped')).toMatchObject({
      reason: 'Blocked',
      message: mentioning('new Pod', 'blocked'),
    });
  });
});

describe('idle limits', () => {
  const limitOf = (minutes) => ({ defaultMinutes: minutes, maxMinutes: minutes, gpuMinutes: 0 });

  test('before admins lower them they see who is affected, and afterwards the owners get notice', async () => {
    onTestFinished(await driver.changeSettings({ workbenchIdle: limitOf(60) }));
    const workbench = await runningOn(await suite.newImage({ config: UNUSED_JUPYTER }));
    await until(() => Date.now() > Date.parse(workbench.steps[0].at) + 1000);
    const affectedBy = async (minutes) =>
      (await adminApi('GET', `idle-preview?${new URLSearchParams(limitOf(minutes))}`)).body.items;
    expect(await affectedBy(0.01)).toContainEqual(
      expect.objectContaining({ name: workbench.name, owner: 'scientist' }),
    );
    expect(await affectedBy(120)).toEqual([]);

    const noticeEnd = Date.now() + SHORT_TIMINGS.idleNoticeMs;
    await adminApi('PATCH', 'settings', { workbenchIdle: limitOf(0.01) });
    expect(await driver.read(workbench)).toMatchObject({ state: 'Running', idleLimitLowered: true });
    const { reason, stoppedAt } = await driver.reach(workbench, 'Stopped');
    expect(reason).toBe('Idle');
    // `stoppedAt` is rounded down to the second.
    expect(Date.parse(stoppedAt)).toBeGreaterThan(noticeEnd - 1000);
  });

  test('a last activity in the future does not lift them', async () => {
    const workbench = await runningOn(await suite.newImage({ config: UNUSED_JUPYTER }));
    await driver.annotate(workbench, { 'notebooks.kubeflow.org/last-activity': '2999-01-01T00:00:00Z' });
    onTestFinished(await driver.changeSettings({ workbenchIdle: limitOf(0.01) }));
    expect((await driver.reach(workbench, 'Stopped')).reason).toBe('Idle');
  });
});

test('a forged list of unfinished resources does not get a running workbench deleted', async () => {
  const workbench = await runningOn(suite.image);
  const uid = await podUid(workbench);
  const annotations = async () =>
    (await driver.get('notebook', suite.project, workbench.name)).metadata.annotations;
  await expect.poll(annotations).not.toHaveProperty(['slipway.dev/unfinished']);
  // The controller reads this annotation when it first sees a Notebook.
  await driver.annotate(workbench, { 'slipway.dev/unfinished': JSON.stringify({ secret: workbench.name }) });
  driver.signalProgram('controller');
  await expect.poll(annotations, { timeout: 90_000 }).not.toHaveProperty(['slipway.dev/unfinished']);
  expect(await podUid(workbench)).toBe(uid);
});

describe('with OpenShift’s trigger controller', () => {
  const childOf = ({ name }) => driver.get('statefulset', suite.project, name);

  /** Writes what that controller does while the trigger is active, and waits until Slipway has acted on it. */
  async function fireTrigger(workbench, value) {
    const { resourceVersion } = (
      await driver.patch('statefulset', suite.project, workbench.name, [
        { op: 'replace', path: '/spec/template/spec/containers/0/image', value },
      ])
    ).metadata;
    await expect
      .poll(async () => (await childOf(workbench)).metadata.resourceVersion)
      .not.toBe(resourceVersion);
    return (await childOf(workbench)).spec.template.spec.containers[0].image;
  }

  async function stopped(image) {
    const workbench = await runningOn(image);
    await driver.act(workbench, 'stop');
    return driver.reach(workbench, 'Stopped');
  }

  test('only builds that ran are history', async () => {
    const image = await suite.newImage();
    const workbench = await stopped(image);
    let newest;
    for (let moves = 0; moves < 2; moves++)
      await fireTrigger(workbench, `${image.repository}@${(newest = await image.move())}`);
    await driver.act(workbench, 'start');
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      digest: newest,
      previousDigest: image.digest,
    });
  });

  test('another spelling of the same build is not written back', async () => {
    const image = await suite.newImage({ tag: { referencePolicy: { type: 'Local' } } });
    const workbench = await stopped(image);
    // With a Local tag and no `dockerImageRepository`, that controller uses its own setting for the registry.
    const internal = `image-registry.openshift-image-registry.svc:5000/slipway/${image.name}@${image.digest}`;
    expect(await fireTrigger(workbench, internal)).toBe(internal);
    await driver.act(workbench, 'start');
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      digest: image.digest,
      updateAvailable: false,
    });
    expect(await driver.kube.eventsAbout(suite.project, workbench.name)).not.toContain('ImageRestored');
  });
});

test('when a pull secret is rotated, the next start deletes the old copy', async () => {
  const project = await suite.newProject();
  const image = await suite.newImage();
  const rotate = (password) =>
    driver.apply({
      ...secret('slipway', image.name, {
        '.dockerconfigjson': dockerConfig({ [image.repository]: btoa(`robot:${password}`) }),
      }),
      type: 'kubernetes.io/dockerconfigjson',
    });
  onTestFinished(() => driver.kube.delete('secret', 'slipway', image.name));
  const copies = async () =>
    (await driver.list('secrets', project))
      .map(({ metadata }) => metadata.name)
      .filter((name) => name.includes('-pull-'));

  await rotate('first');
  const workbench = await suite.running({ imageSelection: image.selection }, project);
  const [first] = await copies();
  await rotate('second');
  await driver.act(workbench, 'restart');
  await driver.reach(workbench, 'Running');
  const [{ name: inUse }] = (await driver.get('pod', project, 'work-0')).spec.imagePullSecrets;
  expect(inUse).not.toBe(first);
  await expect.poll(copies).toEqual([inUse]);
});
