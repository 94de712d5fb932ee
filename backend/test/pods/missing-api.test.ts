import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runDoctor } from '../support/doctor';
import { offer } from '../support/images';
import { useOwnCluster } from '../support/own-cluster';

const launchCluster = useOwnCluster();
const CRDS = join(import.meta.dirname, '../../../manifests/crds');

test('a missing CRD turns off only its own feature, until it is installed', async () => {
  const driver = await launchCluster();
  await driver.kubectl(['delete', 'crd', 'viewers.kubeflow.org', 'applications.app.k8s.io']);
  for (const program of ['server', 'controller']) driver.signalProgram(program);
  const listTensorboards = () => driver.api('GET', 'projects/demo/tensorboards');
  await expect
    .poll(async () => (await listTensorboards()).body)
    .toMatchObject({ status: 501, detail: expect.stringContaining('does not serve the Viewer API') });
  expect((await driver.api('POST', 'projects/demo/tensorboards', {})).status).toBe(501);

  const { selection } = await offer(driver);
  await driver.reach(
    await driver.create('demo', { displayName: 'lab', imageSelection: selection }),
    'Running',
  );
  expect((await driver.http('/readyz')).body.stale).toBe(false);
  expect(await runDoctor(driver)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^warning +Viewer API .*TensorBoards are off/m),
  });

  await driver.kubectl(['apply', '--server-side', '-k', join(CRDS, 'viewer')]);
  await expect.poll(async () => (await listTensorboards()).status).toBe(200);
});
