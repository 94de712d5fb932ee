// That the API server asks the webhook, and for which writes. The rules are in src/controller/webhook/review.test.ts.
import { X509Certificate } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCa } from '../../src/lib/tls/certificates';
import { unique } from '../support/driver';
import { KubeApi } from '../support/kube-api';
import { mentioning } from '../support/mentioning';
import { notebook, triggers, viewer } from '../support/resources';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const scientist = new KubeApi(driver.access.kubeconfig, driver.access.tokens.scientist);
const UNLISTED = '127.0.0.1:1/miner:1';
const SELECTION = 'notebooks.opendatahub.io/last-image-selection';
const STOPPED = 'kubeflow-resource-stopped';

/** The API server's message if it refuses the write, else `accepted`. */
const outcome = (write) =>
  write.then(
    () => 'accepted',
    ({ message }) => message,
  );
const denied = (...facts) => mentioning('denied the request', ...facts);

function dryRun(object) {
  const path = `/apis/${object.apiVersion}/namespaces/${suite.project}/${object.kind.toLowerCase()}s`;
  return outcome(scientist.request('POST', path, { body: object, query: { dryRun: 'All' } }));
}
const patch = (name, change) => outcome(scientist.patch('notebook', suite.project, name, change));
const annotate = (name, annotations) => patch(name, { metadata: { annotations } });

const lab = (container, { sidecars = [], ...spec } = {}, annotations, name = 'n') =>
  notebook(
    suite.project,
    name,
    [{ name, image: suite.image.selection, ...container }, ...sidecars],
    { [SELECTION]: suite.image.selection, ...annotations },
    spec,
  );
const board = (image, spec) => viewer(suite.project, 'v', image, spec);

/** Stores a Notebook that is started, and that no node will run. Returns its name once the server knows it. */
async function store({ selection } = suite.image) {
  const name = unique('lab');
  const object = lab(
    { image: selection },
    { nodeSelector: { absent: 'true' } },
    { [SELECTION]: selection },
    name,
  );
  await scientist.create(object);
  await driver.reach({ project: suite.project, name }, ({ reason }) => reason === 'Unschedulable');
  return name;
}

test.concurrent.for([
  ['an offered tag', () => lab()],
  ['a build of an offered tag', () => lab({ image: suite.image.pullSpec })],
  ['an offered TensorBoard', () => board('tensorboard:2.16')],
])('%s gets in', async ([, object], { expect }) => {
  expect(await dryRun(object())).toBe('accepted');
});

test.concurrent.for([
  ['an unlisted image', () => lab({ image: UNLISTED }), [UNLISTED, 'not offered']],
  [
    'a trigger outside the catalog',
    () => lab({ image: ' ' }, {}, triggers(['n', 'a:1', 'kube-system'])),
    ['kube-system'],
  ],
  ['a field that the CRD does not list', () => lab({}, { hostNetwork: true }), ['hostNetwork']],
  ['an unlisted Viewer', () => board(UNLISTED), [UNLISTED, 'not offered']],
  ['a Viewer’s command', () => board('tensorboard:2.20', { containers: [{ command: ['sh'] }] }), ['command']],
])('%s is denied', async ([, object, facts], { expect }) => {
  expect(await dryRun(object())).toEqual(denied(...facts));
});

test('an edit is judged too, but may keep an outdated tag', async () => {
  const image = await suite.newImage();
  const name = await store(image);
  await driver.api('PATCH', `admin/images/${image.name}/tags/1`, { outdated: true }, 'admin');
  await expect
    .poll(() => dryRun(lab({ image: ' ' }, {}, { [SELECTION]: image.selection })))
    .toEqual(denied('outdated'));

  const container = '/spec/template/spec/containers/0';
  expect(await patch(name, [{ op: 'replace', path: `${container}/image`, value: UNLISTED }])).toEqual(
    denied('not offered'),
  );
  expect(await annotate(name, triggers([name, 'a:1', 'kube-system']))).toEqual(denied('outside the catalog'));
  expect(
    await patch(name, [{ op: 'add', path: `${container}/env`, value: [{ name: 'A', value: '1' }] }]),
  ).toBe('accepted');
});

test('admins can allow a sidecar, and set a project to warn or off; its members cannot', async () => {
  const { project } = suite;
  onTestFinished(await driver.changeSettings({ sidecarImages: ['127.0.0.1:1/miner'] }));
  await expect.poll(() => dryRun(lab({}, { sidecars: [{ name: 's', image: UNLISTED }] }))).toBe('accepted');

  const kubectlSays = async () => {
    const options = { as: 'scientist', input: JSON.stringify(lab({ image: UNLISTED })) };
    return (await driver.spawnKubectl(['create', '--dry-run=server', '-f', '-'], options)).stderr;
  };
  const enforce = (mode) =>
    driver.api('PATCH', 'admin/settings', { enforcement: [{ project, mode }] }, 'admin');
  await enforce('warn');
  await expect.poll(kubectlSays).toMatch(/^Warning: .*not offered/);
  await enforce('off');
  await expect.poll(kubectlSays).toBe('');

  const unlabel = { metadata: { labels: { 'slipway.dev/project': null } } };
  await expect(scientist.patch('namespace', undefined, project, unlabel)).rejects.toThrow(/forbidden/);
  await expect(
    scientist.patch('settings', 'slipway', 'default', { spec: { enforcement: [] } }),
  ).rejects.toThrow(/forbidden/);
});

describe('a stop, a rename, a status write and a delete are never blocked', () => {
  /** Makes each of these writes. Returns the outcome of a start, which it tries before the delete. */
  async function writeAndTryStart(name) {
    const path = `projects/${suite.project}/workbenches/${name}`;
    expect((await driver.api('PATCH', path, { displayName: 'Renamed' })).status).toBe(200);
    expect((await driver.api('POST', `${path}/stop`)).status).toBe(200);
    expect(await annotate(name, { [STOPPED]: 'again' })).toBe('accepted');
    await driver.kube.patch('notebook', suite.project, name, { status: { readyReplicas: 1 } }, 'status');
    const start = await annotate(name, { [STOPPED]: null });
    expect((await driver.api('DELETE', path)).status).toBe(204);
    return start;
  }

  test('when the image is gone', async () => {
    const image = await suite.newImage();
    const name = await store(image);
    await image.remove();
    await driver.reach({ project: suite.project, name }, ({ imageStatus }) => imageStatus === 'Deleted');
    expect(await writeAndTryStart(name)).toEqual(denied('not in the catalog'));
  });

  test('while the webhook is down, and nothing new gets in', async () => {
    const name = await store();
    const setTimeoutSeconds = (value) =>
      driver.patch('validatingwebhookconfiguration', undefined, 'slipway', [
        { op: 'replace', path: '/webhooks/0/timeoutSeconds', value },
      ]);
    const { webhooks } = await driver.get('validatingwebhookconfiguration', undefined, 'slipway');
    driver.signalProgram('controller', 'SIGSTOP');
    onTestFinished(async () => {
      driver.signalProgram('controller', 'SIGCONT');
      await setTimeoutSeconds(webhooks[0].timeoutSeconds);
    });
    await setTimeoutSeconds(1);
    const body = { displayName: 'x', imageSelection: suite.image.selection };
    const [start, unlisted, viaApi] = await Promise.all([
      writeAndTryStart(name),
      dryRun(lab({ image: UNLISTED })),
      driver.api('POST', `projects/${suite.project}/workbenches`, body),
    ]);
    expect(start).toMatch(/failed calling webhook/);
    expect(unlisted).toMatch(/failed calling webhook/);
    expect(viaApi).toMatchObject({ status: 503, body: { detail: mentioning('controller', 'reached') } });
  });
});

test('a CA near its end is renewed, and the old one stays trusted meanwhile', async () => {
  const expiring = await createCa('expiring', 1);
  await driver.patch('secret', 'slipway', 'slipway-webhook-authority', {
    stringData: { 'ca.crt': expiring.cert, 'ca.key': expiring.key },
  });
  // The controller checks its CA whenever this object changes.
  const configuration = ['validatingwebhookconfiguration', undefined, 'slipway'];
  await driver.patch(...configuration, { metadata: { annotations: { checked: unique('check') } } });
  const bundle = async () => atob((await driver.get(...configuration)).webhooks[0].clientConfig.caBundle);
  await expect.poll(bundle).toContain(expiring.cert);
  const daysLeft = (Date.parse(new X509Certificate(await bundle()).validTo) - Date.now()) / 86_400_000;
  expect(daysLeft).toBeGreaterThan(300);
  await expect.poll(() => dryRun(lab())).toBe('accepted');
});
