import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/cli/connect';
import { LeaderElector } from '../../src/lib/kube/leader-elector';
import { runDoctor } from '../support/doctor';
import { driver } from '../support/suite';

const CRDS = join(import.meta.dirname, '../../../manifests/crds');

const conditionOf = async (kind, name, type) =>
  (await driver.get(kind, 'slipway', name)).status?.conditions.find((condition) => condition.type === type);

test('`slipway doctor` and the System page report no problem on a healthy cluster', async () => {
  await expect.poll(async () => (await runDoctor(driver)).stdout).not.toMatch(/^(warning|error)/m);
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

test('`slipway doctor` reports a webhook that does not answer', async () => {
  driver.signalProgram('controller', 'SIGSTOP');
  const { exitCode, stdout } = await runDoctor(driver).finally(() =>
    driver.signalProgram('controller', 'SIGCONT'),
  );
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(/^error +Webhook +The API server cannot call the webhook/m),
  ]);
});

test('CRDs that are newer or older than the controller are reported', async () => {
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
  expect((await runDoctor(driver)).exitCode).toBe(1);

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

test('one replica leads at a time, and another takes over a Lease that is released', async () => {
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
