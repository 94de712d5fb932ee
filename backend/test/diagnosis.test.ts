// Each cause is provoked on the real API server and scheduler. Where only an autoscaler or a real kubelet could
// report it, the test writes their event or status.
import { whyNotFit } from '@slipway/shared/fit';
import { expect, onTestFinished, test } from 'vitest';
import { driver, useSuite } from './support/suite';

const suite = useSuite();
const create = (project, body) =>
  driver.create(project, { displayName: 'work', imageSelection: suite.image.selection, ...body });
const because = (workbench, reason) => driver.reach(workbench, (item) => item.reason === reason);
const capacity = async (project) => (await driver.api('GET', `projects/${project}/capacity`)).body;
const expireEvents = (project) =>
  driver.kubectl(['delete', 'events', '--all', '--wait=false', '-n', project]);
const remembered = ({ project, name }) =>
  expect
    .poll(async () => JSON.stringify((await driver.get('notebook', project, name)).status))
    .toContain('StartTrouble');
const size = (name, memory) => ({
  name,
  displayName: name,
  requests: { cpu: '100m', memory },
  limits: { cpu: '1', memory },
});

test('a quota: warned before, explained after, remembered, and retried when there is room', async () => {
  const project = await suite.newProject();
  onTestFinished(await driver.changeSettings({ sizes: [size('seven', '7Gi'), size('four', '4Gi')] }));
  await driver.kubectl(['create', 'quota', 'memory', '-n', project, '--hard=requests.memory=10Gi']);
  await expect.poll(async () => (await capacity(project)).quotas).toHaveLength(1);
  const holder = await suite.running({}, project);
  const message = 'It needs 4 GiB of the project’s quota for reserved memory, and 3 GiB of 10 GiB is left.';
  expect(whyNotFit(size('four', '4Gi'), await capacity(project))).toEqual([message]);

  const workbench = await create(project, { size: 'four' });
  expect(await because(workbench, 'QuotaExceeded')).toMatchObject({ state: 'Failed', message });
  await remembered(workbench);
  await expireEvents(project);
  expect((await because(workbench, 'QuotaExceeded')).message).toBe(message);
  await driver.act(holder, 'stop');
  await driver.reach(workbench, 'Running');
});

test('a LimitRange', async () => {
  const project = await suite.newProject();
  await driver.apply({
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { namespace: project, name: 'small' },
    spec: { limits: [{ type: 'Container', max: { memory: '1Gi' } }] },
  });
  await expect
    .poll(async () => whyNotFit(size('four', '4Gi'), await capacity(project)))
    .toEqual([expect.stringMatching(/allows at most 1 GiB/)]);
  expect((await because(await create(project), 'PodRefused')).message).toMatch(
    /maximum memory usage per Container is 1Gi/,
  );
});

test('too many GPUs, then a scale-up, then expired events; an edit mends it', async () => {
  const project = await suite.newProject();
  const gpus = (count) =>
    driver.patch(
      'node',
      project,
      'slipway-local',
      { status: { capacity: { 'example.test/gpu': count }, allocatable: { 'example.test/gpu': count } } },
      { flags: ['--subresource=status'] },
    );
  await gpus('2');
  onTestFinished(() => gpus(null));
  onTestFinished(
    await driver.changeSettings({
      accelerators: [{ name: 'gpu', displayName: 'GPU', resource: 'example.test/gpu', maxCount: 8 }],
    }),
  );
  const workbench = await create(project, { accelerator: { name: 'gpu', count: 4 } });
  expect((await because(workbench, 'TooLarge')).message).toBe(
    'It asks for 4 of example.test/gpu, and no node has more than 2.',
  );
  await expireEvents(project);
  await because(workbench, 'TooLarge');

  const { uid } = (await driver.get('pod', project, 'work-0')).metadata;
  const involvedObject = { kind: 'Pod', namespace: project, name: 'work-0', uid };
  await driver.apply({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { namespace: project, name: 'scale-up' },
    involvedObject,
    reason: 'TriggeredScaleUp',
    message: 'pod triggered scale-up',
    type: 'Normal',
  });
  expect((await because(workbench, 'ScalingUp')).state).toBe('Starting');
  await remembered(workbench);
  await expireEvents(project);
  await because(workbench, 'ScalingUp');

  await driver.api('PATCH', `projects/${project}/workbenches/work`, {
    accelerator: { name: 'gpu', count: 2 },
  });
  await driver.reach(workbench, 'Running');
  expect((await capacity(project)).accelerators).toMatchObject([{ total: 2, free: 0, mostOnOneNode: 2 }]);
  const waiting = await create(project, { accelerator: { name: 'gpu', count: 1 } });
  expect((await because(waiting, 'Unschedulable')).message).toMatch(/Insufficient example.test\/gpu/);
  await driver.act(waiting, 'stop');
  await driver.reach(waiting, 'Stopped');
});

test('a sidecar that runs does not hide an image that cannot be pulled', async () => {
  const { project, image } = suite;
  const broken = await suite.newImage({ config: { Labels: {} } });
  const workbench = await create(project, { displayName: 'pair', imageSelection: broken.selection });
  await driver.patch('notebook', project, 'pair', [
    {
      op: 'add',
      path: '/spec/template/spec/containers/-',
      value: { name: 'side', image: image.pullSpec, env: [{ name: 'PORT', value: '8001' }] },
    },
  ]);
  await expect
    .poll(async () => (await driver.get('pod', project, 'pair-0'))?.status.containerStatuses?.[1]?.ready)
    .toBe(true);
  expect((await because(workbench, 'ImagePullFailed')).state).toBe('Failed');
  await driver.api('PATCH', `projects/${project}/workbenches/pair`, { imageSelection: image.selection });
  await driver.reach(workbench, 'Running');
});

test('ready, but killed for memory before', async () => {
  const workbench = await suite.running({ displayName: 'hungry' });
  const lastState = {
    terminated: { reason: 'OOMKilled', exitCode: 137, finishedAt: '2026-03-01T09:30:00Z' },
  };
  await driver.patch(
    'pod',
    suite.project,
    'hungry-0',
    [{ op: 'add', path: '/status/containerStatuses/0/lastState', value: lastState }],
    { flags: ['--subresource=status'] },
  );
  expect(await because(workbench, 'OutOfMemory')).toMatchObject({
    state: 'Running',
    message: expect.stringContaining('2026-03-01 at 09:30 UTC, at its limit of 2 GiB'),
    nextStep: expect.stringMatching(/larger size/),
  });
});

test('a missing Secret', async () => {
  await driver.kubectl(['create', 'secret', 'generic', 'gone', '--from-literal=A=1', '-n', suite.project]);
  const workbench = await suite.running({
    displayName: 'needy',
    variables: [{ name: 'A', kind: 'secretRef', source: 'gone' }],
  });
  await driver.kubectl(['delete', 'secret', 'gone', '-n', suite.project]);
  await driver.act(workbench, 'restart');
  expect((await because(workbench, 'MissingSecret')).message).toContain('“gone”');
});

test('a volume that is held, and one that never binds', async () => {
  const claim = (name, spec) => ({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { namespace: suite.project, name },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
  });
  await driver.apply([
    claim('single', { accessModes: ['ReadWriteOncePod'] }),
    claim('nowhere', { storageClassName: 'absent' }),
  ]);
  const unbound = await create(suite.project, { displayName: 'unbound', homeVolume: 'nowhere' });
  await because(unbound, 'AwaitingVolume');
  await suite.running({ displayName: 'holder', homeVolume: 'single' });
  expect(
    (
      await because(
        await create(suite.project, { displayName: 'second', homeVolume: 'single' }),
        'VolumeHeld',
      )
    ).message,
  ).toMatch(/single is held by the workbench holder/);
  expect((await because(unbound, 'VolumeUnavailable')).state).toBe('Failed');
});

test('a missing controller', async () => {
  const workbench = await suite.running({ displayName: 'abandoned' });
  // Outside a project no webhook stands in the way, so a start request can be written while the controller is frozen.
  driver.signalProgram('controller', 'SIGSTOP');
  onTestFinished(() => driver.signalProgram('controller', 'SIGCONT'));
  await driver.kubectl(['label', 'namespace', suite.project, 'slipway.dev/project-']);
  await expect
    .poll(() =>
      driver.kubectl([
        'annotate',
        'notebook',
        'abandoned',
        'slipway.dev/start-request=2026-01-01T00:00:00Z',
        '-n',
        suite.project,
      ]),
    )
    .toMatch(/annotated/);
  await driver.kubectl(['label', 'namespace', suite.project, 'slipway.dev/project=true']);
  expect((await because(workbench, 'NoController')).state).toBe('Failed');
});

test('events, the diagnosis and logs, the crashed container’s too', async () => {
  const project = await suite.newProject();
  const { selection } = await suite.newImage({
    config: {
      Cmd: [
        'sh',
        '-c',
        'if [ -e once ]; then echo alive; exec sleep 600; fi; touch once; echo dying; exit 1',
      ],
    },
  });
  await create(project, { imageSelection: selection });
  const read = (rest, as) => driver.api('GET', `projects/${project}/workbenches/work/${rest}`, undefined, as);
  await expect.poll(async () => (await read('logs')).text).toBe('alive\n');
  expect((await read('logs?previous=true')).text).toBe('dying\n');
  await driver.grant(project, 'viewer', 'guest');
  expect((await read('logs', 'guest')).body.detail).toMatch(/may not get pods\/log/);
  expect((await read('inspection', 'guest')).body).toMatchObject({
    events: expect.arrayContaining([expect.objectContaining({ reason: 'BackOff', warning: true })]),
    containers: [{ name: 'work', restarts: 1 }],
    yaml: expect.stringContaining('kind: Notebook'),
    diagnosis: expect.stringContaining('lastExit: Error (1)'),
  });
});
