import { adminImageSchema } from '@slipway/shared/api/admin-images';
import { expect, onTestFinished, test } from 'vitest';
import { unique } from '../support/driver';
import { dockerTag, imageStream, push } from '../support/images';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const { registry } = driver.access;
const admin = (method, path, body) => driver.api(method, `admin/${path}`, body, 'admin');
const edit = ({ project, name }, body) =>
  driver.api('PATCH', `projects/${project}/workbenches/${name}`, body);
const offered = async (project = suite.project) =>
  (await driver.api('GET', `projects/${project}/images`)).body.items.flatMap(({ tags }) =>
    tags.map(({ selection }) => selection),
  );
const users = async (query) =>
  (await admin('GET', `image-users?${new URLSearchParams(query)}`)).body.items
    .map(({ name, state, moved }) => `${name} ${moved ? 'moved' : state}`)
    .sort();
const soon = () => new Date(Date.now() + 6000).toISOString();

async function importImage(body) {
  const response = await admin('POST', 'images', { displayName: unique('Imported'), ...body });
  if (response.status === 201) suite.later(() => admin('DELETE', `images/${response.body.name}?force=true`));
  return response;
}

/** An image with the tags `1` and `2`. */
async function twoTags() {
  const image = await suite.newImage();
  const second = await push(driver, `test/${image.name}`, '2');
  await admin('POST', `images/${image.name}/tags`, { reference: `${image.repository}:2` });
  return { ...image, second, next: `${image.name}:2` };
}

test('references are cleaned as people paste them, and can be chosen at once', async () => {
  const repository = `${registry}/ml/lab`;
  const [tagged, latest] = [await push(driver, 'ml/lab', '3.2'), await push(driver, 'ml/lab', 'latest')];
  for (const [reference, clean, tag, digest] of [
    [`${repository}:3.2\t`, `${repository}:3.2`, '3.2', tagged],
    [`https://${repository}`, `${repository}:latest`, 'latest', latest],
    [`docker pull ${registry}/ML/Lab:3.2`, `${repository}:3.2`, '3.2', tagged],
    [`docker://${repository}@${tagged}`, `${repository}@${tagged}`, tagged.slice(7, 19), tagged],
    [`${repository}:3.2@${latest}`, `${repository}:3.2@${latest}`, '3.2', latest],
  ]) {
    const image = adminImageSchema.parse((await importImage({ reference })).body);
    expect(image.tags).toMatchObject([{ name: tag, reference: clean, refusal: null, builds: [{ digest }] }]);
    expect(await offered()).toContain(`${image.name}:${tag}`);
  }
});

test('a reference that does not check out saves nothing', async () => {
  const before = (await driver.list('imagestreams', 'slipway')).length;
  for (const [reference, status, message] of [
    [`${registry}/ml/lab@sha256:${'a'.repeat(63)}`, 400, /64 hexadecimal/],
    ['not a url', 400, /lower-case/],
    [`${registry}/ml/lab:absent`, 422, /has no image/],
    ['127.0.0.1:1/ml/lab:1', 422, /not in an allowed registry/],
  ]) {
    expect(await importImage({ reference })).toMatchObject({
      status,
      body: { errors: [{ field: 'reference', message: expect.stringMatching(message) }] },
    });
  }
  expect(
    (await importImage({ reference: suite.image.pullSpec, purpose: 'tensorboard' })).body.errors,
  ).toMatchObject([{ field: 'version' }]);
  expect(await driver.list('imagestreams', 'slipway')).toHaveLength(before);
});

test('a new default version of TensorBoard takes over from the old', async () => {
  onTestFinished(() => admin('PATCH', 'images/tensorboard/tags/2.20', { default: true }));
  const { body } = await importImage({
    reference: `${registry}/slipway/tensorboard:2.16`,
    purpose: 'tensorboard',
    version: '2.16.2',
    default: true,
  });
  onTestFinished(() => admin('DELETE', `images/${body.name}`));
  const { items } = (await driver.api('GET', `projects/${suite.project}/tensorboard-versions`)).body;
  expect(items.filter((entry) => entry.default)).toMatchObject([{ version: '2.16.2' }]);
});

test('a malformed stream and a failed import are shown, and can be mended there', async () => {
  const name = unique('broken');
  const annotations = { 'opendatahub.io/notebook-python-dependencies': '[{"name":"numpy"' };
  await driver.apply(
    imageStream(name, [dockerTag('1', `${registry}/test/${name}:1`, { annotations })], {
      annotations: { 'slipway.dev/port': 'http' },
    }),
  );
  suite.later(() => admin('DELETE', `images/${name}`));
  const listed = async () => (await admin('GET', 'images')).body.items.find((image) => image.name === name);
  await expect.poll(listed).toMatchObject({
    problems: [
      expect.stringMatching(/slipway.dev\/port/),
      expect.stringMatching(/dependencies of tag 1 is not valid JSON/),
    ],
    tags: [{ importError: expect.stringMatching(/has no image/) }],
  });

  await push(driver, `test/${name}`, '1');
  await admin('PATCH', `images/${name}`, { port: 8888 });
  await admin('PATCH', `images/${name}/tags/1`, { packages: [{ name: 'numpy', version: '2' }] });
  await admin('POST', `images/${name}/tags/1/import`);
  await expect.poll(listed).toMatchObject({
    problems: [],
    tags: [{ importError: null, refusal: null, packages: [{ name: 'numpy' }] }],
  });
});

test('two admins editing at once lose nothing', async () => {
  const { name } = await twoTags();
  const answers = await Promise.all([
    admin('PATCH', `images/${name}`, { description: 'First', expected: { description: '' } }),
    admin('PATCH', `images/${name}`, { order: 7, expected: { order: 100 } }),
    admin('PATCH', `images/${name}/tags/1`, { recommended: true }),
    admin('PATCH', `images/${name}/tags/2`, { outdated: true }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  const late = await admin('PATCH', `images/${name}`, {
    description: 'Second',
    expected: { description: '' },
  });
  expect(late).toMatchObject({
    status: 409,
    body: { errors: [{ field: 'description', message: expect.stringContaining('"First"') }] },
  });
  expect((await admin('GET', `images/${name}`)).body).toMatchObject({
    description: 'First',
    order: 7,
    tags: [{ recommended: true }, { outdated: true }],
  });
});

test('an image can be limited to chosen projects', async () => {
  const [{ name, selection }, other] = await Promise.all([suite.newImage(), suite.newProject()]);
  expect((await admin('PATCH', `images/${name}`, { projects: ['absent'] })).status).toBe(422);
  await admin('PATCH', `images/${name}`, { projects: [` ${other.toUpperCase()} `] });
  expect([(await offered()).includes(selection), (await offered(other)).includes(selection)]).toEqual([
    false,
    true,
  ]);
  expect(
    (
      await driver.api('POST', `projects/${suite.project}/workbenches`, {
        displayName: 'x',
        imageSelection: selection,
      })
    ).status,
  ).toBe(422);
});

test('a disabled, then deleted image stays visible, and start offers a replacement', async () => {
  const image = await twoTags();
  const workbench = await suite.running({ displayName: 'marked', imageSelection: image.selection });
  const shown = {
    imageSelection: image.selection,
    imageDisplayName: image.name,
    digest: image.digest,
    state: 'Running',
  };
  await admin('PATCH', `images/${image.name}/tags/1`, { disabled: true });
  expect(await driver.reach(workbench, ({ imageStatus }) => imageStatus === 'Disabled')).toMatchObject(shown);
  const options = async () =>
    (await driver.api('GET', `projects/${suite.project}/workbenches/marked/image`)).body;
  expect((await options()).upgrade.selection).toBe(image.next);

  expect(await admin('DELETE', `images/${image.name}`)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining(`${suite.project}/marked`) },
  });
  expect((await admin('DELETE', `images/${image.name}/tags/2`)).status).toBe(204);
  await admin('DELETE', `images/${image.name}?force=true`);
  expect(await driver.reach(workbench, ({ imageStatus }) => imageStatus === 'Deleted')).toMatchObject(shown);
  await driver.act(workbench, 'stop');
  expect((await driver.act(workbench, 'start')).status).toBe(422);
  expect((await options()).upgrade.selection).toBe((await offered())[0]);
});

test('a pin holds a build through a moved tag, and keeps the trigger paused', async () => {
  const image = await suite.newImage();
  const workbench = await suite.running({ displayName: 'pinned', imageSelection: image.selection });
  expect((await edit(workbench, { pinnedDigest: suite.image.digest })).body.detail).toMatch(/not a build of/);
  expect((await edit(workbench, { pinnedDigest: image.digest })).body).toMatchObject({
    pinnedDigest: image.digest,
    restartNeeded: false,
  });
  const moved = await image.move();
  await driver.act(workbench, 'stop');
  await driver.reach(workbench, 'Stopped');
  expect(
    (await driver.get('statefulset', suite.project, 'pinned')).metadata.annotations[
      'image.openshift.io/triggers'
    ],
  ).toContain('"paused":true');
  await driver.act(workbench, 'start');
  expect(await driver.reach(workbench, 'Running')).toMatchObject({
    digest: image.digest,
    updateAvailable: false,
  });
  await edit(workbench, { pinnedDigest: null, restart: true });
  expect(await driver.reach(workbench, 'Running')).toMatchObject({
    digest: moved,
    previousDigest: image.digest,
  });
});

test('a blocked digest: no new use, a notice, and a stop at the deadline for those who have not moved', async () => {
  const image = await suite.newImage();
  const start = (displayName) => suite.running({ displayName, imageSelection: image.selection });
  const [prompt, slow] = await Promise.all([start('prompt'), start('slow')]);
  const fixed = await image.move();
  const block = (deadline) =>
    admin('POST', 'blocked-digests', {
      digest: ` ${image.pullSpec.toUpperCase()} `,
      message: 'CVE-2026-1.',
      replacement: image.selection,
      deadline,
    });
  onTestFinished(() => admin('DELETE', `blocked-digests/${image.digest}`));
  expect((await block('2020-01-01T00:00:00Z')).body.errors).toMatchObject([{ field: 'deadline' }]);
  await block();
  expect(await driver.reach(slow, ({ notice }) => notice)).toMatchObject({
    state: 'Running',
    imageStatus: 'Blocked',
    updateAvailable: true,
    notice: { message: 'CVE-2026-1.' },
  });
  expect((await edit(slow, { pinnedDigest: image.digest })).body.detail).toMatch(/blocked/);

  await driver.act(prompt, 'restart');
  expect(await driver.reach(prompt, 'Running')).toMatchObject({ digest: fixed, notice: null });
  const uid = await podUid(prompt);
  expect(await users({ digest: image.digest })).toEqual(['prompt moved', 'slow Running']);

  const deadline = soon();
  await block(deadline);
  const stopped = await driver.reach(slow, 'Stopped');
  expect(stopped).toMatchObject({
    reason: 'Blocked',
    message: expect.stringMatching(/deadline.*CVE-2026-1/),
  });
  expect(Date.parse(stopped.stoppedAt)).toBeGreaterThan(Date.parse(deadline) - 1000);
  expect(await podUid(prompt)).toBe(uid);
  expect(await driver.get('pvc', suite.project, 'slow-storage')).toBeDefined();
  await driver.act(slow, 'start');
  expect((await driver.reach(slow, 'Running')).digest).toBe(fixed);
});

test('a retired tag: no new use, no cycle, and no start after the deadline', async () => {
  const image = await twoTags();
  const workbench = await suite.running({ displayName: 'retiree', imageSelection: image.selection });
  const retire = (tag, retirement) => admin('PATCH', `images/${image.name}/tags/${tag}`, { retirement });
  expect((await retire('1', { replacement: 'absent:1' })).body.errors).toMatchObject([
    { field: 'retirement.replacement' },
  ]);
  expect((await retire('1', { replacement: image.selection })).body.detail).toMatch(/cycle/);
  await retire('1', { replacement: image.next, message: 'Python 3.9 has ended.' });
  expect((await retire('2', { replacement: image.selection })).body.detail).toContain(
    `cycle: ${image.next} → ${image.selection} → ${image.next}`,
  );
  const refused = await driver.api('POST', `projects/${suite.project}/workbenches`, {
    displayName: 'x',
    imageSelection: image.selection,
  });
  expect(refused.body.detail).toContain(`Python 3.9 has ended. Its replacement is ${image.next}.`);

  await retire('1', { replacement: image.next, deadline: soon() });
  expect((await driver.reach(workbench, 'Stopped')).reason).toBe('Retired');
  expect((await driver.act(workbench, 'start')).status).toBe(422);
  expect(await users({ image: image.name, tag: '1' })).toEqual(['retiree Stopped']);
  await edit(workbench, { imageSelection: image.next, restart: true });
  expect((await driver.reach(workbench, 'Running')).digest).toBe(image.second);
  expect(await users({ image: image.name, tag: '1' })).toEqual(['retiree moved']);
});

test('a switch to the internal registry restarts nothing, and the next start may pull from it', async () => {
  const image = await suite.newImage();
  const workbench = await suite.running({ displayName: 'internal', imageSelection: image.selection });
  const uid = await podUid(workbench);
  const internal = image.repository.replace('127.0.0.1', 'localhost');
  await driver.patch(
    'imagestream',
    'slipway',
    image.name,
    { status: { dockerImageRepository: internal } },
    { flags: ['--subresource=status'] },
  );
  await driver.patch('imagestream', 'slipway', image.name, [
    { op: 'add', path: '/spec/tags/0/referencePolicy', value: { type: 'Local' } },
  ]);
  await driver.reach(workbench, ({ updateAvailable }) => updateAvailable);
  expect(await podUid(workbench)).toBe(uid);

  await driver.act(workbench, 'restart');
  await driver.reach(workbench, 'Running');
  expect((await driver.get('pod', suite.project, 'internal-0')).spec.containers[0].image).toBe(
    `${internal}@${image.digest}`,
  );
  expect(await driver.get('rolebinding', 'slipway', `slipway-image-puller-${suite.project}`)).toMatchObject({
    roleRef: { name: 'system:image-puller' },
    subjects: [{ name: `system:serviceaccounts:${suite.project}` }],
  });
});

test('allowed registries are cleaned and checked', async () => {
  onTestFinished(await driver.changeSettings({}));
  expect((await admin('PATCH', 'settings', { allowedRegistries: ['not a host'] })).body.errors).toMatchObject(
    [{ field: 'allowedRegistries' }],
  );
  const { body } = await admin('PATCH', 'settings', {
    allowedRegistries: [registry, ' HTTPS://Registry.Example.test/Team/ ', ''],
  });
  expect(body.allowedRegistries).toEqual([registry, 'registry.example.test/team']);
});
