import { expect, onTestFinished } from 'vitest';
import { push } from './images';
import { driver } from './suite';

/** Calls a route under /api/v1/admin as the cluster admin. */
export const adminApi = (method, path, body) => driver.api(method, `admin/${path}`, body, 'admin');

/** The selections that a project may choose, best first. */
export const offeredSelections = async (project) =>
  (await driver.api('GET', `projects/${project}/images`)).body.items.flatMap(({ tags }) =>
    tags.map(({ selection }) => selection),
  );

/** A new image with the tags `1` and `2`. */
export async function imageWithTwoTags(suite) {
  const image = await suite.newImage();
  const secondDigest = await push(driver, `test/${image.name}`, '2');
  await adminApi('POST', `images/${image.name}/tags`, { reference: `${image.repository}:2` });
  return { ...image, secondDigest, secondSelection: `${image.name}:2` };
}

/** Changes the Settings through the API, until the test ends. */
export async function saveSettings(changes) {
  onTestFinished(await driver.changeSettings({}));
  const response = await driver.api('PATCH', 'admin/settings', changes, 'admin');
  expect(response.status, response.text).toBe(200);
}
