import { X509Certificate } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCa } from '../src/lib/tls/certificates';
import { unique } from './support/driver';
import { notebook, triggers } from './support/resources';
import { driver, podUid, useSuite } from './support/suite';

const suite = useSuite();
const UNLISTED = '127.0.0.1:1/miner:1';
const SELECTION = 'notebooks.opendatahub.io/last-image-selection';

/** As `scientist`, with kubectl, and as a dry run. */
const tryCreate = (object) =>
  driver.spawnKubectl(['create', '--dry-run=server', '-f', '-'], {
    as: 'scientist',
    input: JSON.stringify(object),
  });
const patch = (name, change, project = suite.project) =>
  driver.patch('notebook', project, name, change, { as: 'scientist' });
const annotations = (values) => ({ metadata: { annotations: values } });

const good = (container = {}, spec = {}, more = {}) =>
  notebook(
    suite.project,
    'n',
    [{ name: 'n', image: suite.image.selection, ...container }, ...(spec.sidecars ?? [])],
    { [SELECTION]: suite.image.selection, ...more },
    { ...spec, sidecars: undefined },
  );
const viewer = (tensorflowImage, spec) => ({
  apiVersion: 'kubeflow.org/v1beta1',
  kind: 'Viewer',
  metadata: { namespace: suite.project, name: 'v' },
  spec: {
    type: 'tensorboard',
    tensorboardSpec: { logDir: '/runs', tensorflowImage },
    podTemplateSpec: { spec },
  },
});

test('what is offered gets in', async () => {
  for (const object of [good(), good({ image: suite.image.pullSpec }), viewer('tensorboard:2.16')])
    expect((await tryCreate(object)).stdout).toMatch(/created/);
});

test.each([
  ['an unlisted image that claims a selection', () => good({ image: UNLISTED }), /not offered/],
  [
    'an unlisted image under a good trigger',
    () => good({ image: UNLISTED }, {}, triggers(['n', suite.image.selection, 'slipway'])),
    /not offered/,
  ],
  [
    'an offered repository by a movable tag',
    () => good({ image: `${suite.image.repository}:1` }),
    /not offered/,
  ],
  [
    'an unlisted sidecar',
    () => good({}, { sidecars: [{ name: 's', image: UNLISTED }] }),
    /container s is not offered/,
  ],
  [
    'an unlisted init container',
    () => good({}, { initContainers: [{ name: 'i', image: UNLISTED }] }),
    /container i is not offered/,
  ],
  [
    'an image as a volume',
    () => good({}, { volumes: [{ name: 'v', image: { reference: UNLISTED } }] }),
    /past the catalog/,
  ],
  [
    'a trigger outside the catalog',
    () => good({ image: ' ' }, {}, triggers(['n', 'a:1', 'kube-system'])),
    /outside the catalog/,
  ],
  ['a malformed trigger', () => good({}, {}, { 'image.openshift.io/triggers': '{' }), /not a JSON list/],
  [
    'a pin that is no build of the tag',
    () => good({}, {}, { 'slipway.dev/pinned-digest': `sha256:${'0'.repeat(64)}` }),
    /not a build/,
  ],
  [
    'a TensorBoard image in a Notebook',
    () => good({ image: ' ' }, {}, { [SELECTION]: 'tensorboard:2.20' }),
    /not in the catalog/,
  ],
  ['the host’s network', () => good({}, { hostNetwork: true }), /hostNetwork/],
  ['a host path', () => good({}, { volumes: [{ name: 'v', hostPath: { path: '/' } }] }), /from the node/],
  ['privilege', () => good({ securityContext: { privileged: true } }), /privileged/],
  ['a capability', () => good({ securityContext: { capabilities: { add: ['SYS_ADMIN'] } } }), /SYS_ADMIN/],
  ['a foreign service account', () => good({}, { serviceAccountName: 'pipeline-runner' }), /service account/],
  ['the same by its old name', () => good({}, { serviceAccount: 'n' }), /service account/],
  ['an unlisted Viewer', () => viewer(UNLISTED), /not offered/],
  [
    'a Viewer’s command',
    () => viewer('tensorboard:2.20', { containers: [{ command: ['sh'] }] }),
    /may not set a command/,
  ],
  [
    'a Viewer’s own image',
    () => viewer('tensorboard:2.20', { containers: [{ image: UNLISTED }] }),
    /only tensorflowImage/,
  ],
  [
    'a Viewer’s sidecar',
    () => viewer('tensorboard:2.20', { containers: [{}, { name: 's', image: UNLISTED }] }),
    /not offered/,
  ],
])('kubectl is refused %s', async (_case, object, message) => {
  await expect(tryCreate(object()).catch(({ stderr }) => stderr)).resolves.toMatch(
    new RegExp(`denied the request: .*${message.source}`),
  );
});

test('an edit is judged too, but an outdated tag that it already has is not held against it', async () => {
  const image = await suite.newImage();
  const { name } = await suite.running({ displayName: 'edited', imageSelection: image.selection });
  await driver.api('PATCH', `admin/images/${image.name}/tags/1`, { outdated: true }, 'admin');
  await expect(
    patch(name, [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: UNLISTED }]),
  ).rejects.toThrow(/not offered/);
  await expect(patch(name, annotations(triggers([name, 'a:1', 'kube-system'])))).rejects.toThrow(
    /outside the catalog/,
  );
  await patch(name, [
    { op: 'add', path: '/spec/template/spec/containers/0/env/-', value: { name: 'A', value: '1' } },
  ]);
  await expect(tryCreate(good({ image: ' ' }, {}, { [SELECTION]: image.selection }))).rejects.toThrow(
    /outdated/,
  );
});

test('admins can allow a sidecar, and set a project to warn or off; its members cannot', async () => {
  const { project } = suite;
  onTestFinished(await driver.changeSettings({ sidecarImages: ['127.0.0.1:1/miner'] }));
  await tryCreate(good({}, { sidecars: [{ name: 's', image: UNLISTED }] }));
  await driver.api('PATCH', 'admin/settings', { enforcement: [{ project, mode: 'warn' }] }, 'admin');
  expect((await tryCreate(good({ image: UNLISTED }))).stderr).toMatch(/Warning: .*not offered/);
  await driver.api('PATCH', 'admin/settings', { enforcement: [{ project, mode: 'off' }] }, 'admin');
  expect((await tryCreate(good({ image: UNLISTED }))).stderr).toBe('');

  await expect(
    driver.patch('settings', 'slipway', 'default', { spec: { enforcement: [] } }, { as: 'scientist' }),
  ).rejects.toThrow(/forbidden/);
  await expect(
    driver.kubectl(['label', 'namespace', project, 'slipway.dev/project-'], { as: 'scientist' }),
  ).rejects.toThrow(/forbidden/);
});

describe('a stop, a rename, a status write and a delete are never blocked', () => {
  async function harmlessWrites({ project, name }) {
    const path = `projects/${project}/workbenches/${name}`;
    expect((await driver.api('PATCH', path, { displayName: 'Renamed' })).status).toBe(200);
    expect((await driver.api('POST', `${path}/stop`)).status).toBe(200);
    await patch(name, annotations({ 'kubeflow-resource-stopped': 'again' }));
    await driver.patch(
      'notebook',
      project,
      name,
      { status: { readyReplicas: 0 } },
      { flags: ['--subresource=status'] },
    );
    const start = await patch(name, annotations({ 'kubeflow-resource-stopped': null })).catch(
      ({ stderr }) => stderr,
    );
    expect((await driver.api('DELETE', path)).status).toBe(204);
    return start;
  }

  test('when the image is gone', async () => {
    const image = await suite.newImage();
    const workbench = await suite.running({ imageSelection: image.selection });
    await image.remove();
    await driver.reach(workbench, ({ imageStatus }) => imageStatus === 'Deleted');
    expect(await harmlessWrites(workbench)).toMatch(/not in the catalog/);
  });

  test('while the webhook is down, and nothing new gets in', async () => {
    const workbench = await suite.running();
    driver.signalProgram('controller', 'SIGSTOP');
    onTestFinished(() => driver.signalProgram('controller', 'SIGCONT'));
    const [start, unlisted, viaApi] = await Promise.all([
      harmlessWrites(workbench),
      tryCreate(good({ image: UNLISTED })).catch(({ stderr }) => stderr),
      driver.api('POST', `projects/${suite.project}/workbenches`, {
        displayName: 'x',
        imageSelection: suite.image.selection,
      }),
    ]);
    expect([start, unlisted]).toEqual([
      expect.stringMatching(/failed calling webhook/),
      expect.stringMatching(/failed calling webhook/),
    ]);
    expect(viaApi).toMatchObject({
      status: 503,
      body: { detail: expect.stringMatching(/controller cannot be reached/) },
    });
  });
});

test('a Notebook from before its namespace was a project keeps working, but gains nothing new', async () => {
  const project = unique('legacy');
  await driver.kubectl(['create', 'namespace', project]);
  await driver.kubectl(['create', 'serviceaccount', 'default-editor', '-n', project]);
  const image = `${suite.image.repository}:1`;
  await driver.apply(
    notebook(project, 'old', [{ name: 'old', image }], {}, { serviceAccountName: 'default-editor' }),
  );
  await expect.poll(async () => (await driver.get('notebook', project, 'old')).status?.readyReplicas).toBe(1);
  const workbench = { project, name: 'old' };
  const uid = await podUid(workbench);

  await suite.newProject(project);
  await driver.reach(workbench, 'Running');
  await patch(
    'old',
    [{ op: 'add', path: '/spec/template/spec/containers/0/env', value: [{ name: 'A', value: '1' }] }],
    project,
  );
  expect(await podUid(workbench)).toBe(uid);
  expect((await driver.act(workbench, 'restart')).status).toBe(200);
  const { url } = await driver.reach(workbench, 'Running');
  // It has no probe, so it counts as running before it listens.
  await expect.poll(async () => (await driver.http(url)).body.env?.A).toBe('1');
  await expect(
    patch(
      'old',
      [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: UNLISTED }],
      project,
    ),
  ).rejects.toThrow(/not offered/);
});

test('an authority near its end is renewed, and the old one stays trusted meanwhile', async () => {
  const expiring = await createCa('expiring', 1);
  await driver.patch('secret', 'slipway', 'slipway-webhook-authority', {
    stringData: { 'ca.crt': expiring.cert, 'ca.key': expiring.key },
  });
  await driver.kubectl([
    'annotate',
    'validatingwebhookconfiguration',
    'slipway',
    `checked=${Date.now()}`,
    '--overwrite',
  ]);
  const bundle = async () =>
    Buffer.from(
      (await driver.get('validatingwebhookconfiguration', 'slipway', 'slipway')).webhooks[0].clientConfig
        .caBundle,
      'base64',
    ).toString();
  await expect.poll(bundle).toContain(expiring.cert);
  expect(Date.parse(new X509Certificate(await bundle()).validTo) - Date.now()).toBeGreaterThan(
    300 * 86_400_000,
  );
  await expect.poll(async () => (await tryCreate(good())).stdout).toMatch(/created/);
});
