import { workbenchSchema } from '@slipway/shared/api/workbenches';
import { describe, expect, test } from 'vitest';
import { resourceQuota } from '../support/kube-objects';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const path = (project = suite.project) => `projects/${project}/workbenches`;
const triggersOf = (object) => JSON.parse(object.metadata.annotations['image.openshift.io/triggers']);

test('the Notebook carries the selection and a trigger, and only the StatefulSet a digest', async () => {
  const { project, image } = suite;
  const workbench = workbenchSchema.strict().parse(await suite.running({ displayName: 'Shape' }));
  expect(workbench).toMatchObject({
    name: 'shape',
    digest: image.digest,
    updateAvailable: false,
    owner: 'scientist',
    homeVolume: 'shape-storage',
  });

  const notebook = await driver.get('notebook', project, 'shape');
  const [container] = notebook.spec.template.spec.containers;
  const trigger = {
    from: { kind: 'ImageStreamTag', name: image.selection, namespace: 'slipway' },
    fieldPath: 'spec.template.spec.containers[?(@.name=="shape")].image',
  };
  expect(JSON.stringify(notebook)).not.toContain(driver.access.registry);
  expect(notebook.metadata.annotations).toMatchObject({
    'notebooks.opendatahub.io/last-image-selection': image.selection,
    'opendatahub.io/workbench-image-namespace': 'slipway',
  });
  expect(triggersOf(notebook)).toMatchObject([trigger]);
  expect(container).toMatchObject({
    name: 'shape',
    image: image.selection,
    imagePullPolicy: 'IfNotPresent',
    workingDir: '/opt/app-root/src',
  });
  expect(container.volumeMounts.map(({ mountPath }) => mountPath)).toEqual(['/opt/app-root/src', '/dev/shm']);
  expect((await driver.http(workbench.url)).body.env).toMatchObject({
    JUPYTER_IMAGE: image.selection,
    NB_PREFIX: `/notebook/${project}/shape`,
    NOTEBOOK_ARGS: expect.stringContaining(`--ServerApp.base_url=/notebook/${project}/shape`),
  });

  const statefulSet = await driver.get('statefulset', project, 'shape');
  expect(statefulSet.spec.template.spec.containers[0].image).toBe(image.pullSpec);
  expect(statefulSet.spec.template.metadata.labels).toMatchObject({
    statefulset: 'shape',
    'notebook-name': 'shape',
  });
  expect(triggersOf(statefulSet)).toEqual([{ ...trigger, paused: true }]);
  expect((await driver.get('service', project, 'shape')).spec.ports).toMatchObject([
    { name: 'http-shape', port: 80, targetPort: 8888 },
  ]);
  expect((await driver.get('networkpolicy', project, 'shape-notebook')).spec.ingress).toMatchObject([
    {
      from: [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'slipway' } } }],
      ports: [{ port: 8888 }],
    },
  ]);
  await expect
    .poll(async () => (await driver.get('notebook', project, 'shape')).status)
    .toMatchObject({ readyReplicas: 1, containerState: { running: {} } });
});

test('a workbench runs under the restricted Pod Security Standard', async () => {
  const project = await suite.newProject();
  await driver.kube.labelNamespace(project, { 'pod-security.kubernetes.io/enforce': 'restricted' });
  expect((await suite.running({}, project)).state).toBe('Running');
});

test('stop, start, restart and delete', async () => {
  const workbench = await suite.running({ displayName: 'cycle' });
  const { project, name } = workbench;
  const first = await podUid(workbench);
  expect((await driver.act(workbench, 'start')).body.state).toBe('Running');

  expect((await driver.act(workbench, 'stop')).body.state).toMatch(/Stopping|Stopped/);
  await driver.reach(workbench, 'Stopped');
  expect(
    (await driver.get('notebook', project, name)).metadata.annotations['kubeflow-resource-stopped'],
  ).toMatch(/^\d{4}-.*:\d\dZ$/);
  expect(triggersOf(await driver.get('statefulset', project, name))[0].paused).toBe(false);

  expect((await driver.act(workbench, 'start')).body.state).toBe('Starting');
  await driver.reach(workbench, 'Running');
  const second = await podUid(workbench);
  expect((await driver.act(workbench, 'restart')).body.state).toBe('Starting');
  await driver.reach(workbench, 'Running');
  expect(new Set([first, second, await podUid(workbench)]).size).toBe(3);

  expect((await driver.api('DELETE', `${path()}/${name}`)).status).toBe(204);
  expect((await driver.api('GET', `${path()}/${name}`)).status).toBe(404);
  await expect.poll(() => podUid(workbench)).toBeUndefined();
  expect(await driver.get('pvc', project, 'cycle-storage')).toBeDefined();

  // A new workbench of the same name does not get the old volume.
  expect((await suite.running({ displayName: 'cycle' })).homeVolume).toBe('cycle-2-storage');
  const explicit = await driver.api('POST', path(), {
    displayName: 'cycle',
    name,
    imageSelection: suite.image.selection,
  });
  expect(explicit).toMatchObject({
    status: 409,
    body: { errors: [{ field: 'name', message: expect.stringContaining('cycle-storage') }] },
  });
});

describe('names', () => {
  test('unusual display names start, open and stay as typed', async () => {
    const typed = [
      '2031',
      '07_baseline',
      'torch-2.4',
      ' draft ',
      'long '.repeat(24),
      '売上予測',
      '需要分析',
      'Прогноз',
      '🚀',
      '✨',
      '<img src=x onerror=…>',
      '$(HOME)',
      'two\r\nlines',
      '=1+1',
    ];
    const workbenches = await Promise.all(typed.map((displayName) => suite.running({ displayName })));
    expect(workbenches.map(({ displayName }) => displayName)).toEqual(typed.map((text) => text.trim()));
    expect(new Set(workbenches.map(({ name }) => name)).size).toBe(typed.length);
    for (const { name, url } of workbenches) {
      expect(name).toMatch(/^[a-z][a-z0-9-]{0,46}$/);
      expect((await driver.http(url)).body.env.HOSTNAME).toBe(`${name}-0`);
    }
  });

  test('the longest names fit, and workbenches of the same name in two projects are independent', async () => {
    const long = await suite.newProject(`${suite.project}-`.padEnd(63, 'p'));
    const displayName = 'w'.repeat(47);
    const [first, second] = await Promise.all([
      suite.running({ displayName }, long),
      suite.running({ displayName }),
    ]);
    expect([first.name, second.name]).toEqual([displayName, displayName]);
    expect(new URL(first.url).hostname.split('.')[0].length).toBeLessThanOrEqual(63);
    expect(new URL(first.url).origin).not.toBe(new URL(second.url).origin);
    await driver.api('DELETE', `${path()}/${displayName}`);
    expect((await driver.http(first.url)).body.env.NB_PREFIX).toBe(`/notebook/${long}/${displayName}`);
  });
});

describe('a failure says why', () => {
  test('an image that cannot run, until a good tag is saved', async () => {
    const { selection } = await suite.newImage({ config: { Labels: {} } });
    const workbench = await driver.create(suite.project, {
      displayName: 'foreign',
      imageSelection: selection,
    });
    expect(await driver.reach(workbench, 'Failed')).toMatchObject({
      reason: 'ImagePullFailed',
      message: expect.stringContaining('cannot run this image'),
    });
    await driver.api('PATCH', `${path()}/foreign`, { imageSelection: suite.image.selection });
    expect((await driver.reach(workbench, 'Running')).digest).toBe(suite.image.digest);
  });

  test('a crash', async () => {
    const { selection } = await suite.newImage({
      config: { Cmd: ['sh', '-c', 'echo no module named torch; exit 3'] },
    });
    const workbench = await driver.create(suite.project, { displayName: 'crash', imageSelection: selection });
    expect((await driver.reach(workbench, 'Failed')).message).toMatch(
      /exited with code 3.*no module named torch/,
    );
  });

  test('an exceeded quota, although no Pod exists', async () => {
    const project = await suite.newProject();
    await driver.kube.create(resourceQuota(project, 'tiny', { 'requests.memory': '100Mi' }));
    await expect.poll(async () => (await driver.get('quota', project, 'tiny')).status.used).toBeDefined();
    const workbench = await driver.create(project, {
      displayName: 'big',
      imageSelection: suite.image.selection,
    });
    expect((await driver.reach(workbench, 'Failed')).message).toMatch(/quota/);
  });
});
