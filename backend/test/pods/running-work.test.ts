import { describe, expect, test } from 'vitest';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const path = (project = suite.project) => `projects/${project}/workbenches`;

describe('running work is left alone', () => {
  test('by a moved tag, a rename, an edit and a restart of Slipway', async () => {
    const image = await suite.newImage();
    const workbench = await suite.running({ displayName: 'steady', imageSelection: image.selection });
    const uid = await podUid(workbench);
    const moved = await image.move();
    await driver.reach(workbench, ({ updateAvailable }) => updateAvailable);
    expect((await driver.api('PATCH', `${path()}/steady`, { displayName: 'Renamed' })).body).toMatchObject({
      displayName: 'Renamed',
      restartNeeded: false,
    });
    await driver.patch('notebook', suite.project, 'steady', [
      { op: 'add', path: '/spec/template/spec/containers/0/env/-', value: { name: 'LATER', value: 'yes' } },
    ]);

    driver.signalProgram('controller');
    driver.signalProgram('server');
    await expect.poll(() => driver.http('/readyz').then(({ status }) => status)).toBe(200);
    await expect.poll(() => suite.running({ displayName: 'the controller is back' })).toBeDefined();
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      digest: image.digest,
      updateAvailable: true,
      restartNeeded: true,
    });
    expect(await podUid(workbench)).toBe(uid);

    await driver.act(workbench, 'restart');
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      digest: moved,
      updateAvailable: false,
      restartNeeded: false,
    });
    expect((await driver.http(workbench.url)).body.env.LATER).toBe('yes');
  });

  test('by a deleted image, which only prevents the next start', async () => {
    const image = await suite.newImage();
    const workbench = await suite.running({ displayName: 'orphan', imageSelection: image.selection });
    await image.remove();
    await expect
      .poll(async () => (await driver.api('GET', `projects/${suite.project}/images`)).text)
      .not.toContain(image.name);
    expect((await driver.act(workbench, 'restart')).status).toBe(422);
    expect(await driver.reach(workbench, 'Running')).toMatchObject({
      imageSelection: image.selection,
      digest: image.digest,
    });
    await driver.act(workbench, 'stop');
    await driver.reach(workbench, 'Stopped');
    expect((await driver.act(workbench, 'start')).body.detail).toMatch(/not in the catalog/);
  });
});
