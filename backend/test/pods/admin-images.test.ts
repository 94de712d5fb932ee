import { expect, onTestFinished, test } from 'vitest';
import { adminApi, imageWithTwoTags, offeredSelections } from '../support/admin-api';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const edit = ({ project, name }, body) =>
  driver.api('PATCH', `projects/${project}/workbenches/${name}`, body);
const imageUsers = async (query) =>
  (await adminApi('GET', `image-users?${new URLSearchParams(query)}`)).body.items
    .map(({ name, state, moved }) => `${name} ${moved ? 'moved' : state}`)
    .sort();
const inSixSeconds = () => new Date(Date.now() + 6000).toISOString();

test('a workbench still shows its image after it is disabled or deleted, and is offered a replacement', async () => {
  const image = await imageWithTwoTags(suite);
  const workbench = await suite.running({ displayName: 'marked', imageSelection: image.selection });
  const shown = {
    imageSelection: image.selection,
    imageDisplayName: image.name,
    digest: image.digest,
    state: 'Running',
  };
  await adminApi('PATCH', `images/${image.name}/tags/1`, { disabled: true });
  expect(await driver.reach(workbench, ({ imageStatus }) => imageStatus === 'Disabled')).toMatchObject(shown);
  const options = async () =>
    (await driver.api('GET', `projects/${suite.project}/workbenches/marked/image`)).body;
  expect((await options()).upgrade.selection).toBe(image.secondSelection);

  expect(await adminApi('DELETE', `images/${image.name}`)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining(`${suite.project}/marked`) },
  });
  expect((await adminApi('DELETE', `images/${image.name}/tags/2`)).status).toBe(204);
  await adminApi('DELETE', `images/${image.name}?force=true`);
  expect(await driver.reach(workbench, ({ imageStatus }) => imageStatus === 'Deleted')).toMatchObject(shown);
  await driver.act(workbench, 'stop');
  expect((await driver.act(workbench, 'start')).status).toBe(422);
  expect((await options()).upgrade.selection).toBe((await offeredSelections(suite.project))[0]);
});

test('a pinned digest is kept when its tag moves, and the trigger stays paused', async () => {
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

test('a blocked digest cannot be pinned, shows a notice, and stops the workbenches that still run it at the deadline', async () => {
  const image = await suite.newImage();
  const start = (displayName) => suite.running({ displayName, imageSelection: image.selection });
  const [restarted, notRestarted] = await Promise.all([start('prompt'), start('slow')]);
  const fixed = await image.move();
  const block = (deadline) =>
    adminApi('POST', 'blocked-digests', {
      digest: ` ${image.pullSpec.toUpperCase()} `,
      message: 'CVE-2026-1.',
      replacement: image.selection,
      deadline,
    });
  onTestFinished(() => adminApi('DELETE', `blocked-digests/${image.digest}`));
  expect((await block('2020-01-01T00:00:00Z')).body.errors).toMatchObject([{ field: 'deadline' }]);
  await block();
  expect(await driver.reach(notRestarted, ({ notice }) => notice)).toMatchObject({
    state: 'Running',
    imageStatus: 'Blocked',
    updateAvailable: true,
    notice: { message: 'CVE-2026-1.' },
  });
  expect((await edit(notRestarted, { pinnedDigest: image.digest })).body.detail).toMatch(/blocked/);

  await driver.act(restarted, 'restart');
  expect(await driver.reach(restarted, 'Running')).toMatchObject({ digest: fixed, notice: null });
  const uid = await podUid(restarted);
  expect(await imageUsers({ digest: image.digest })).toEqual(['prompt moved', 'slow Running']);

  const deadline = inSixSeconds();
  await block(deadline);
  const stopped = await driver.reach(notRestarted, 'Stopped');
  expect(stopped).toMatchObject({
    reason: 'Blocked',
    message: expect.stringMatching(/deadline.*CVE-2026-1/),
  });
  expect(Date.parse(stopped.stoppedAt)).toBeGreaterThan(Date.parse(deadline) - 1000);
  expect(await podUid(restarted)).toBe(uid);
  expect(await driver.get('pvc', suite.project, 'slow-storage')).toBeDefined();
  await driver.act(notRestarted, 'start');
  expect((await driver.reach(notRestarted, 'Running')).digest).toBe(fixed);
});

test('a retired tag cannot be chosen or form a cycle of replacements, and does not start after the deadline', async () => {
  const image = await imageWithTwoTags(suite);
  const workbench = await suite.running({ displayName: 'retiree', imageSelection: image.selection });
  const retire = (tag, retirement) => adminApi('PATCH', `images/${image.name}/tags/${tag}`, { retirement });
  expect((await retire('1', { replacement: 'absent:1' })).body.errors).toMatchObject([
    { field: 'retirement.replacement' },
  ]);
  expect((await retire('1', { replacement: image.selection })).body.detail).toMatch(/cycle/);
  await retire('1', { replacement: image.secondSelection, message: 'Python 3.9 has ended.' });
  expect((await retire('2', { replacement: image.selection })).body.detail).toContain(
    `cycle: ${image.secondSelection} → ${image.selection} → ${image.secondSelection}`,
  );
  const refused = await driver.api('POST', `projects/${suite.project}/workbenches`, {
    displayName: 'x',
    imageSelection: image.selection,
  });
  expect(refused.body.detail).toContain(`Python 3.9 has ended. Its replacement is ${image.secondSelection}.`);

  await retire('1', { replacement: image.secondSelection, deadline: inSixSeconds() });
  expect((await driver.reach(workbench, 'Stopped')).reason).toBe('Retired');
  expect((await driver.act(workbench, 'start')).status).toBe(422);
  expect(await imageUsers({ image: image.name, tag: '1' })).toEqual(['retiree Stopped']);
  await edit(workbench, { imageSelection: image.secondSelection, restart: true });
  expect((await driver.reach(workbench, 'Running')).digest).toBe(image.secondDigest);
  expect(await imageUsers({ image: image.name, tag: '1' })).toEqual(['retiree moved']);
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
  await adminApi('PATCH', `images/${image.name}`, { displayName: 'Switched' });
  const switched = await driver.reach(workbench, ({ imageDisplayName }) => imageDisplayName === 'Switched');
  expect([switched.updateAvailable, await podUid(workbench)]).toEqual([false, uid]);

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
