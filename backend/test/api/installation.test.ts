import { join } from 'node:path';
import { execa } from 'execa';
import { pino } from 'pino';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/cli/connect';
import { LeaderElector } from '../../src/lib/kube/leader-elector';
import { offer } from '../support/images';
import { ENTRY } from '../support/launch';
import { useOwnCluster } from '../support/own-cluster';

const restart = useOwnCluster();
const CRDS = join(import.meta.dirname, '../../../manifests/crds');
let driver;
beforeAll(async () => {
  driver = await restart();
});

const conditionOf = async (kind, name, type) =>
  (await driver.get(kind, 'slipway', name)).status?.conditions.find((condition) => condition.type === type);
const doctor = () =>
  execa(
    process.execPath,
    [
      ENTRY,
      'doctor',
      '--kubeconfig',
      driver.access.kubeconfig,
      '--workload-url',
      driver.access.url.replace('//', '//*.'),
    ],
    { reject: false },
  );

test('the doctor and the System page find nothing wrong', async () => {
  await expect.poll(async () => (await doctor()).stdout).not.toMatch(/^(warning|error)/m);
  const { checks } = (await driver.api('GET', 'admin/system', undefined, 'admin')).body;
  expect(checks.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(checks.map(({ title }) => title)).toEqual(
    expect.arrayContaining([
      'Versions and CRDs',
      'Viewer API',
      'Internal registry',
      'Default storage class',
      'Webhook',
      'Wildcard host',
    ]),
  );
});

test('the doctor names a webhook that does not answer', async () => {
  driver.signalProgram('controller', 'SIGSTOP');
  const { exitCode, stdout } = await doctor().finally(() => driver.signalProgram('controller', 'SIGCONT'));
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/^error +Webhook +The API server cannot call it/m),
  ]);
});

test('a mismatch with the CRDs is named, in both directions', async () => {
  const path = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties';
  const change = (operation) => driver.patch('crd', 'slipway', 'settings.slipway.dev', [operation]);
  const compatible = () => conditionOf('installation', 'default', 'Compatible');

  await change({
    op: 'add',
    path: `${path}/novelty`,
    value: { type: 'object', properties: { inner: { type: 'string' } } },
  });
  await expect.poll(compatible).toMatchObject({
    status: 'False',
    reason: 'ImageTooOld',
    message: expect.stringMatching(/has v1.spec.novelty, which the controller/),
  });
  await change({ op: 'remove', path: `${path}/sizes` });
  await expect.poll(compatible).toMatchObject({
    reason: 'CRDsTooOld',
    message: expect.stringMatching(/needs v1.spec.sizes, which the CRD settings.slipway.dev lacks.*novelty/),
  });
  expect((await doctor()).exitCode).toBe(1);

  await change({ op: 'remove', path: `${path}/novelty` });
  await driver.kubectl(['apply', '--server-side', '--force-conflicts', '-k', CRDS]);
  await expect.poll(compatible).toMatchObject({ status: 'True' });
});

test('an Application that matches nothing is not Ready', async () => {
  const application = (instance) => ({
    apiVersion: 'app.k8s.io/v1beta1',
    kind: 'Application',
    metadata: { namespace: 'slipway', name: 'trial' },
    spec: {
      selector: { matchLabels: { 'app.kubernetes.io/instance': instance } },
      componentKinds: [
        { group: 'slipway.dev', kind: 'Installation' },
        { group: 'absent.example.test', kind: 'Thing' },
      ],
    },
  });
  await driver.apply(application('nothing'));
  await expect
    .poll(() => conditionOf('application', 'trial', 'Ready'))
    .toMatchObject({ status: 'False', reason: 'NoComponents' });
  await driver.apply(application('slipway'));
  await expect
    .poll(async () => (await driver.get('application', 'slipway', 'trial')).status)
    .toMatchObject({ componentsReady: '1/1', conditions: [{ status: 'True' }] });
});

test('one replica leads at a time, and a Lease that is handed back is taken at once', async () => {
  const client = await connect({ kubeconfig: driver.access.kubeconfig });
  onTestFinished(() => client.transport.close());
  const replicas = ['a', 'b', 'c'].map(
    (name) =>
      new LeaderElector(client, { namespace: 'demo', name: 'trial' }, name, pino({ level: 'silent' })),
  );
  const events = [];
  for (const [index, replica] of replicas.entries())
    replica.start((leading) => events.push(`${index} ${leading}`));
  while (events.length < 2 * replicas.length) {
    await expect.poll(() => events.at(-1)).toMatch(/true/);
    const index = parseInt(events.at(-1));
    await replicas[index].stop(async () => events.push(`${index} done`));
    expect((await driver.get('lease', 'demo', 'trial')).spec.holderIdentity).not.toBe('abc'[index]);
  }
  expect(events.map((event) => event.slice(2))).toEqual(['true', 'done', 'true', 'done', 'true', 'done']);
});

test('a missing API turns off its own feature and no other, until it comes', async () => {
  await driver.kubectl(['delete', 'crd', 'viewers.kubeflow.org', 'applications.app.k8s.io']);
  for (const program of ['server', 'controller']) driver.signalProgram(program);
  const boards = () => driver.api('GET', 'projects/demo/tensorboards');
  await expect
    .poll(async () => (await boards()).body)
    .toMatchObject({ status: 501, detail: expect.stringContaining('does not serve the Viewer API') });
  expect((await driver.api('POST', 'projects/demo/tensorboards', {})).status).toBe(501);

  const { selection } = await offer(driver);
  await driver.reach(
    await driver.create('demo', { displayName: 'lab', imageSelection: selection }),
    'Running',
  );
  expect((await driver.http('/readyz')).body.stale).toBe(false);
  expect(await doctor()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^warning +Viewer API .*TensorBoards are off/m),
  });

  await driver.kubectl(['apply', '--server-side', '-k', join(CRDS, 'viewer')]);
  await expect.poll(async () => (await boards()).status).toBe(200);
});
