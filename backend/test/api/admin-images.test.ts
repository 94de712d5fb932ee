import { adminImageSchema } from '@slipway/shared/api/admin-images';
import { expect, onTestFinished, test } from 'vitest';
import { adminApi, imageWithTwoTags, offeredSelections } from '../support/admin-api';
import { unique } from '../support/driver';
import { dockerTag, imageStream, push } from '../support/images';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const { registry } = driver.access;

async function importImage(body) {
  const response = await adminApi('POST', 'images', { displayName: unique('Imported'), ...body });
  if (response.status === 201)
    suite.cleanUp(() => adminApi('DELETE', `images/${response.body.name}?force=true`));
  return response;
}

test('a pasted reference is normalized, and its tag is offered at once', async () => {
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
    expect(await offeredSelections(suite.project)).toContain(`${image.name}:${tag}`);
  }
});

test('an invalid, missing or disallowed reference creates no ImageStream', async () => {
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

test('a new default TensorBoard version replaces the old default', async () => {
  onTestFinished(() => adminApi('PATCH', 'images/tensorboard/tags/2.20', { default: true }));
  const { body } = await importImage({
    reference: `${registry}/slipway/tensorboard:2.16`,
    purpose: 'tensorboard',
    version: '2.16.2',
    default: true,
  });
  onTestFinished(() => adminApi('DELETE', `images/${body.name}`));
  const { items } = (await driver.api('GET', `projects/${suite.project}/tensorboard-versions`)).body;
  expect(items.filter((entry) => entry.default)).toMatchObject([{ version: '2.16.2' }]);
});

test('a malformed ImageStream and a failed import are listed, and can be fixed through the API', async () => {
  const name = unique('broken');
  const annotations = { 'opendatahub.io/notebook-python-dependencies': '[{"name":"numpy"' };
  await driver.apply(
    imageStream(name, [dockerTag('1', `${registry}/test/${name}:1`, { annotations })], {
      annotations: { 'slipway.dev/port': 'http' },
    }),
  );
  suite.cleanUp(() => adminApi('DELETE', `images/${name}`));
  const listed = async () =>
    (await adminApi('GET', 'images')).body.items.find((image) => image.name === name);
  await expect.poll(listed).toMatchObject({
    problems: [
      expect.stringMatching(/slipway.dev\/port/),
      expect.stringMatching(/dependencies of tag 1 is not valid JSON/),
    ],
    tags: [{ importError: expect.stringMatching(/has no image/) }],
  });

  await push(driver, `test/${name}`, '1');
  await adminApi('PATCH', `images/${name}`, { port: 8888 });
  await adminApi('PATCH', `images/${name}/tags/1`, { packages: [{ name: 'numpy', version: '2' }] });
  await adminApi('POST', `images/${name}/tags/1/import`);
  await expect.poll(listed).toMatchObject({
    problems: [],
    tags: [{ importError: null, refusal: null, packages: [{ name: 'numpy' }] }],
  });
});

test('concurrent edits of different fields are all saved, and a stale edit gets a 409', async () => {
  const { name } = await imageWithTwoTags(suite);
  const answers = await Promise.all([
    adminApi('PATCH', `images/${name}`, { description: 'First', expected: { description: '' } }),
    adminApi('PATCH', `images/${name}`, { order: 7, expected: { order: 100 } }),
    adminApi('PATCH', `images/${name}/tags/1`, { recommended: true }),
    adminApi('PATCH', `images/${name}/tags/2`, { outdated: true }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  const late = await adminApi('PATCH', `images/${name}`, {
    description: 'Second',
    expected: { description: '' },
  });
  expect(late).toMatchObject({
    status: 409,
    body: { errors: [{ field: 'description', message: expect.stringContaining('"First"') }] },
  });
  expect((await adminApi('GET', `images/${name}`)).body).toMatchObject({
    description: 'First',
    order: 7,
    tags: [{ recommended: true }, { outdated: true }],
  });
});

test('an image can be limited to chosen projects', async () => {
  const [{ name, selection }, other] = await Promise.all([suite.newImage(), suite.newProject()]);
  expect((await adminApi('PATCH', `images/${name}`, { projects: ['absent'] })).status).toBe(422);
  await adminApi('PATCH', `images/${name}`, { projects: [` ${other.toUpperCase()} `] });
  expect([
    (await offeredSelections(suite.project)).includes(selection),
    (await offeredSelections(other)).includes(selection),
  ]).toEqual([false, true]);
  expect(
    (
      await driver.api('POST', `projects/${suite.project}/workbenches`, {
        displayName: 'x',
        imageSelection: selection,
      })
    ).status,
  ).toBe(422);
});

test('allowed registries are validated and normalized', async () => {
  onTestFinished(await driver.changeSettings({}));
  expect(
    (await adminApi('PATCH', 'settings', { allowedRegistries: ['not a host'] })).body.errors,
  ).toMatchObject([{ field: 'allowedRegistries' }]);
  const { body } = await adminApi('PATCH', 'settings', {
    allowedRegistries: [registry, ' HTTPS://Registry.Example.test/Team/ ', ''],
  });
  expect(body.allowedRegistries).toEqual([registry, 'registry.example.test/team']);
});
