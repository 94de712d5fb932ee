// Failover, hotfix, upgrade and uninstall. One Jupyter kernel runs throughout, and must keep its state.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Driver, until } from '../../../backend/test/support/driver';
import { offer } from '../../../backend/test/support/images';
import { openKernel } from '../../../backend/test/support/kernel';
import { notebook } from '../../../backend/test/support/resources';
import { expectState, row } from '../../support/dashboard';
import { expect, auditPage, test } from '../../support/fixtures';
import { applyRelease, imageOf, NEXT_VERSION, releaseFolder, VERSION, waitUntilReady } from '../release';

test.describe.configure({ mode: 'serial' });
const SLOW = { timeout: 180_000 };
let driver, project, lab, kernelId, labPod;

const ownPods = async (component) =>
  (await driver.list('pods', 'slipway')).filter(
    ({ metadata }) =>
      metadata.labels['app.kubernetes.io/component'] === component && !metadata.deletionTimestamp,
  );
const imagesOf = async (component) => (await ownPods(component)).map(({ spec }) => spec.containers[0].image);
const conditionOf = async (type) =>
  (await driver.get('installation', 'slipway', 'default')).status.conditions.find(
    (condition) => condition.type === type,
  );
const setImages = (spec, as) => driver.patch('installation', 'slipway', 'default', { spec }, { as });
const metricsOf = async ({ status }) => (await fetch(`http://${status.podIP}:9090/metrics`)).text();
const leader = async () => (await driver.get('lease', 'slipway', 'slipway-controller')).spec.holderIdentity;

async function inKernel(code) {
  const kernel = await openKernel(driver, lab, { id: kernelId });
  kernelId = kernel.id;
  return kernel.run(code).finally(kernel.close);
}

async function expectLabUntouched() {
  const { metadata, status } = await driver.get('pod', project, 'lab-0');
  expect([metadata.uid, status.containerStatuses[0].restartCount]).toEqual([labPod, 0]);
}

/** Polls the API while `action` runs, and returns every answer that was not a 200. */
async function failuresDuring(action) {
  let done = false;
  const failures = [];
  const polling = until(
    async () => {
      const status = await driver
        .api('GET', `projects/${project}/workbenches`)
        .then((response) => response.status, String);
      if (status !== 200) failures.push(status);
      return done;
    },
    undefined,
    600_000,
  );
  await action().finally(() => (done = true));
  await polling;
  return failures;
}

test.beforeAll(async () => {
  driver = new Driver();
  project = await driver.project();
  lab = await driver.reach(
    await driver.create(project, { displayName: 'lab', imageSelection: 'jupyterlab:4.4' }),
    'Running',
  );
  labPod = (await driver.get('pod', project, 'lab-0')).metadata.uid;
  await inKernel('total = 41; open("kept.txt", "w").write("safe")');
});

test('an image whose user is root runs as 1000, and its token keeps others out', async () => {
  expect(await inKernel('import os; print(os.getuid(), os.path.exists("/var/run/secrets"))')).toBe(
    '1000 False',
  );
  const { status } = await driver.get('pod', project, 'lab-0');
  expect((await fetch(`http://${status.podIP}:8888${new URL(lab.url).pathname}api/kernels`)).status).toBe(
    403,
  );
});

test('admins see which image ignores its token, and `slipway doctor` finds no problem', async ({ admin }) => {
  const open = await driver.reach(
    await driver.create(project, { displayName: 'open', imageSelection: 'scipy:2026.1' }),
    'Running',
  );
  const ignoring = async () =>
    (await driver.api('GET', 'admin/workloads', undefined, 'admin')).body.items.flatMap(
      ({ name, ignoresToken }) => (ignoresToken ? name : []),
    );
  await expect.poll(ignoring).toEqual(['open']);
  await admin.goto('/admin/overview');
  await expect(admin.getByText('protected by NetworkPolicy only')).toHaveCount(1);
  await driver.api('DELETE', `projects/${project}/workbenches/${open.name}`);

  const entry = join(releaseFolder(driver.dataDir, VERSION), 'package/backend/dist/slipway.js');
  const { stdout } = await execa(process.execPath, [
    entry,
    'doctor',
    '--json',
    '--kubeconfig',
    driver.access.kubeconfig,
  ]);
  expect(JSON.parse(stdout).checks.filter(({ status }) => status !== 'ok')).toEqual([]);
});

test('the webhook denies an unlisted image from kubectl, and a moved tag applies only at a restart', async ({
  page,
}) => {
  await expect(
    driver.apply(notebook(project, 'raw', [{ name: 'raw', image: imageOf(VERSION) }]), 'scientist'),
  ).rejects.toThrow(/is not offered in this project/);
  const image = await offer(driver);
  const echo = await driver.reach(
    await driver.create(project, { displayName: 'echo', imageSelection: image.selection }),
    'Running',
  );
  const build = async () => (await driver.http(echo.url)).body.env.BUILD;
  const before = await build();
  const moved = await image.move();
  await page.goto(`/projects/${project}/workbenches`);
  await expect(row(page, 'echo')).toContainText('Update available');
  expect(await build()).toBe(before);
  await driver.act(echo, 'restart');
  await driver.reach(echo, ({ state, digest }) => state === 'Running' && digest === moved);
  expect(await build()).not.toBe(before);
  await driver.act(echo, 'stop');
  await expectState(row(page, 'echo'), 'Stopped');
});

test('both processes publish metrics', async () => {
  const text = (
    await Promise.all([...(await ownPods('dashboard')), ...(await ownPods('controller'))].map(metricsOf))
  ).join('');
  for (const series of [
    /^slipway_request_duration_seconds_count\{method="POST",route="[^"]*workbenches",status="201"\} [1-9]/m,
    /^slipway_gateway_requests_total\{status="2xx"\} [1-9]/m,
    /^slipway_reconcile_duration_seconds_count\{controller="workbenches",result="success"\} [1-9]/m,
    /^slipway_start_duration_seconds_count\{kind="Notebook"\} [1-9]/m,
    /^slipway_imports_total\{result="Success"\} [1-9]/m,
    /^slipway_watches_stale\{kind="Notebook"\} 0/m,
  ])
    expect(text).toMatch(series);
  expect(text.match(/^slipway_leader 1/gm)).toHaveLength(1);
});

test('when the leader is killed, the other replica takes over', async () => {
  const killed = await leader();
  const { status } = await driver.get('pod', 'slipway', killed);
  // SIGKILL comes before the delete, so that the leader cannot release the Lease.
  await execa('ctr', [
    '--namespace=k8s.io',
    'task',
    'kill',
    '--signal=KILL',
    status.containerStatuses[0].containerID.split('//')[1],
  ]);
  await driver.kubectl(['delete', 'pod', killed, '-n', 'slipway', '--force']);
  await expect.poll(leader, SLOW).not.toBe(killed);
  await until(async () => (await driver.act({ project, name: 'echo' }, 'start')).status === 200);
  // Until the new leader has caught up, the start may be reported as having no controller.
  await driver.reachThroughFailure({ project, name: 'echo' }, 'Running');
  await expectLabUntouched();
});

test('a hotfix image rolls out, a broken one causes no outage, and both can be reverted', async ({
  admin,
}) => {
  await driver.kubectl([
    'create',
    'rolebinding',
    'owner',
    '-n',
    'slipway',
    '--clusterrole=cluster-admin',
    '--user=guest',
  ]);
  await expect(setImages({ controllerImage: imageOf(NEXT_VERSION) }, 'guest')).rejects.toThrow(/forbidden/);

  const failures = await failuresDuring(async () => {
    await setImages({ dashboardImage: imageOf(NEXT_VERSION), controllerImage: imageOf('absent') });
    await expect
      .poll(() => imagesOf('dashboard'), SLOW)
      .toEqual([imageOf(NEXT_VERSION), imageOf(NEXT_VERSION)]);
    await expect
      .poll(() => conditionOf('RolledOut'), SLOW)
      .toMatchObject({ reason: 'PodFailing', message: expect.stringMatching(/controller.*Image/) });
    await expect
      .poll(() => conditionOf('Compatible'))
      .toMatchObject({ status: 'True', message: expect.stringContaining(`dashboard ${NEXT_VERSION}`) });
    await expect
      .poll(async () => (await driver.get('application', 'slipway', 'slipway')).status.conditions[0].status)
      .toBe('False');
    expect((await driver.act({ project, name: 'echo' }, 'restart')).status).toBe(200);
    await admin.goto('/admin/system');
    await expect(admin.getByRole('row', { name: /Custom images/ })).toContainText(
      `go back to ${imageOf(VERSION)}`,
    );
    await auditPage(admin, 'system-hotfix');

    await setImages({ dashboardImage: null, controllerImage: null });
    for (const component of ['controller', 'dashboard'])
      await expect.poll(() => imagesOf(component), SLOW).toEqual([imageOf(VERSION), imageOf(VERSION)]);
    await waitUntilReady(driver);
  });
  expect(failures).toEqual([]);
  expect(await conditionOf('CustomImage')).toMatchObject({ status: 'False' });
});

test('an upgrade restarts no work, and undoes nothing that an admin changed', async () => {
  const title = 'opendatahub.io/notebook-image-name';
  await driver.kubectl(['delete', 'imagestream', 'jupyter-minimal', '-n', 'slipway']);
  await driver.kubectl([
    'annotate',
    '--overwrite',
    'imagestream',
    'jupyter-scipy',
    '-n',
    'slipway',
    `${title}=Ours`,
  ]);
  const { spec } = await driver.get('settings', 'slipway', 'default');

  const failures = await failuresDuring(async () => {
    await applyRelease(driver, NEXT_VERSION);
    await expect
      .poll(() => conditionOf('Compatible'), SLOW)
      .toMatchObject({
        message: expect.stringMatching(
          `running versions: controller ${NEXT_VERSION}, dashboard ${NEXT_VERSION}\\.$`,
        ),
      });
    await waitUntilReady(driver);
  });
  expect(failures).toEqual([]);
  await expectLabUntouched();
  expect(await inKernel('print(total + 1)')).toBe('42');
  expect(await driver.get('imagestream', 'slipway', 'jupyter-minimal')).toBeUndefined();
  expect((await driver.get('imagestream', 'slipway', 'jupyter-scipy')).metadata.annotations[title]).toBe(
    'Ours',
  );
  expect((await driver.get('settings', 'slipway', 'default')).spec).toEqual(spec);
});

test('the manual’s uninstall removes all of Slipway and none of the work, and a new install finds it again', async () => {
  await driver.create(
    project,
    { displayName: 'board', runs: [{ name: 'run', location: 'pvc://lab-storage/' }] },
    'tensorboards',
  );
  const names = (...query) => driver.kubectl(['get', ...query, '-o', 'name']);
  const data = async () => [
    await names('notebooks,viewers,pvc', '-n', project),
    await names('imagestreams,settings', '-n', 'slipway'),
    await names('crds'),
  ];
  const before = await data();

  const manual = readFileSync(
    join(releaseFolder(driver.dataDir, NEXT_VERSION), 'package/docs/install.md'),
    'utf8',
  );
  const [, command] = /## Uninstall.*?```sh\n(.*?)```/s.exec(manual);
  await execa('sh', ['-c', command], {
    env: {
      PATH: `${driver.access.bin}:/bin`,
      KUBECONFIG: driver.access.kubeconfig,
      KUBECACHEDIR: join(driver.dataDir, 'run/kubectl'),
    },
  });

  const everyKind = (await driver.kubectl(['api-resources', '--verbs=list', '-o', 'name']))
    .split('\n')
    .join();
  await expect.poll(() => names(everyKind, '-A', '-l', 'app.kubernetes.io/instance=slipway'), SLOW).toBe('');
  expect(await names('clusterroles,clusterrolebindings,validatingwebhookconfigurations')).not.toContain(
    'slipway',
  );
  expect(await data()).toEqual(before);

  await applyRelease(driver, NEXT_VERSION);
  await waitUntilReady(driver);
  await expect.poll(async () => (await driver.http(`${lab.url}files/kept.txt`)).text).toBe('safe');
  expect(await inKernel('print(total + 1)')).toBe('42');
  await expectLabUntouched();
});
