// The way from a real Pod, scheduler and controller to the API's answer, and on to a start that succeeds.
// The causes themselves are tables in src/domain/workloads: diagnose, start-failure and status.
import { fitProblems } from '@slipway/shared/fit';
import { expect, onTestFinished, test } from 'vitest';
import { mentioning } from '../support/mentioning';
import { startReplica } from '../support/replica';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const create = (project, body) =>
  driver.create(project, { displayName: 'work', imageSelection: suite.image.selection, ...body });
const because = (workbench, reason) =>
  driver.reachThroughFailure(workbench, (item) => item.reason === reason);
const capacity = async (project) => (await driver.api('GET', `projects/${project}/capacity`)).body;
const expireEvents = (project) => driver.kube.request('DELETE', `/api/v1/namespaces/${project}/events`);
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
  await driver.apply({
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { namespace: project, name: 'memory' },
    spec: { hard: { 'requests.memory': '10Gi' } },
  });
  await expect.poll(async () => (await capacity(project)).quotas).toHaveLength(1);
  const holder = await suite.running({}, project);
  const warnings = async () => fitProblems(size('four', '4Gi'), await capacity(project));
  await expect.poll(warnings).toEqual([mentioning('4 GiB', 'reserved memory', '3 GiB', '10 GiB')]);
  const [message] = await warnings();

  const workbench = await create(project, { size: 'four' });
  expect(await because(workbench, 'QuotaExceeded')).toMatchObject({ state: 'Failed', message });
  await remembered(workbench);
  await expireEvents(project);
  expect((await because(workbench, 'QuotaExceeded')).message).toBe(message);
  await driver.act(holder, 'stop');
  await driver.reach(workbench, 'Running');
});

test('too many GPUs, then a scale-up, then expired events; an edit fixes it', async () => {
  const project = await suite.newProject();
  const gpus = (count) =>
    driver.kube.patch(
      'node',
      undefined,
      'slipway-local',
      { status: { capacity: { 'example.test/gpu': count }, allocatable: { 'example.test/gpu': count } } },
      'status',
    );
  await gpus('2');
  onTestFinished(() => gpus(null));
  onTestFinished(
    await driver.changeSettings({
      accelerators: [{ name: 'gpu', displayName: 'GPU', resource: 'example.test/gpu', maxCount: 8 }],
    }),
  );
  const workbench = await create(project, { accelerator: { name: 'gpu', count: 4 } });
  expect((await because(workbench, 'TooLarge')).message).toEqual(mentioning('4', 'example.test/gpu', '2'));
  await expireEvents(project);
  await because(workbench, 'TooLarge');

  // No autoscaler runs here, so the test writes its event.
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
  await expect
    .poll(async () => (await capacity(project)).accelerators)
    .toMatchObject([{ total: 2, free: 0, mostOnOneNode: 2 }]);
  const waiting = await create(project, { accelerator: { name: 'gpu', count: 1 } });
  expect((await because(waiting, 'Unschedulable')).message).toMatch(/Insufficient example.test\/gpu/);
  await driver.act(waiting, 'stop');
  await driver.reach(waiting, 'Stopped');
});

test('a sidecar that runs neither hides an image that cannot be pulled, nor holds up the edit that fixes it', async () => {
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
  await expect
    .poll(async () =>
      (await driver.api('GET', `projects/${suite.project}/volumes`)).body.items.map(({ name }) => name),
    )
    .toEqual(expect.arrayContaining(['single', 'nowhere']));
  const unbound = await create(suite.project, { displayName: 'unbound', homeVolume: 'nowhere' });
  await because(unbound, 'AwaitingVolume');

  await suite.running({ displayName: 'holder', homeVolume: 'single' });
  const second = await create(suite.project, { displayName: 'second', homeVolume: 'single' });
  expect((await because(second, 'VolumeHeld')).message).toEqual(mentioning('single', 'workbench holder'));

  // Nothing in the cluster changes when the grace ends, so this takes the server's own timer.
  const impatient = await startReplica(driver, {
    'sign-in': 'token',
    timings: JSON.stringify({ volumeGraceMs: 3000 }),
  });
  onTestFinished(() => impatient.stop());
  const late = await create(suite.project, { displayName: 'late', homeVolume: 'nowhere' });
  expect((await impatient.reach(late, 'Failed')).reason).toBe('VolumeUnavailable');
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
  await expect
    .poll(async () => (await read('logs', 'guest')).body)
    .toMatchObject({ status: 403, detail: mentioning('get pods/log') });
  await expect
    .poll(async () => (await read('inspection', 'guest')).body)
    .toMatchObject({
      events: expect.arrayContaining([expect.objectContaining({ reason: 'BackOff', warning: true })]),
      containers: [{ name: 'work', restarts: 1 }],
      yaml: expect.stringContaining('kind: Notebook'),
      diagnosis: expect.stringContaining('lastExit: Error (1)'),
    });
});
