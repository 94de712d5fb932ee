// ImageStreams near the 1.5 MiB that etcd stores.
import { expect, test } from 'vitest';
import { adminApi } from '../support/admin-api';
import { statusOf } from '../support/images';
import { mentioning } from '../support/mentioning';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();

const addAliases = ({ name }, count, annotations) =>
  driver.patch(
    'imagestream',
    'slipway',
    name,
    Array.from({ length: count }, (_, index) => ({
      op: 'add',
      path: '/spec/tags/-',
      value: { name: `alias-${index}`, from: { kind: 'ImageStreamTag', name: '1' }, annotations },
    })),
  );

test('a stream of 1,000 tags keeps importing, with less history', async () => {
  const image = await suite.newImage();
  await addAliases(image, 999);
  let newest;
  for (let builds = 1; builds < 7; builds++) newest = await image.move();
  const { items } = await statusOf(driver, image.name, 'alias-998');
  expect(items[0].image).toBe(newest);
  expect(items.length).toBeLessThan(7);
  await image.remove();
});

test('a build that cannot be recorded is shown to admins', async () => {
  const image = await suite.newImage();
  await addAliases(image, 1000, { note: 'x'.repeat(1300) });
  await expect
    .poll(async () => (await adminApi('GET', `images/${image.name}`)).body.problems, { interval: 500 })
    .toEqual([mentioning('cannot be recorded', 'too large')]);
});
