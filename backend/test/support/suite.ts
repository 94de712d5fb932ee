import { afterAll, beforeAll } from 'vitest';
import { Driver, unique, until } from './driver';
import { offer } from './images';
import { roleBinding } from './kube-objects';
import { workerCluster } from './worker-cluster';

/** No other test file uses this cluster until the importing one has ended. */
export const driver = new Driver(await workerCluster());

/** A project and an echo-server image for one test file. Whatever the file creates through the result is removed at its end. */
export function useSuite() {
  const cleanUps = [];
  const suite = {
    /** Runs the function when the file has ended. */
    cleanUp: (action) => cleanUps.push(action),
    async newProject(name) {
      const project = await driver.project(name);
      suite.cleanUp(() => driver.removeNamespace(project));
      return project;
    },
    async newImage(options) {
      const image = await offer(driver, options);
      suite.cleanUp(image.remove);
      return image;
    },
    /** An admin of Slipway who has no other right. */
    async newImageAdmin() {
      const admin = await driver.account(suite.project);
      const name = unique('admin');
      await driver.kube.create(roleBinding('slipway', name, 'slipway-admin', [admin.name], 'Role'));
      suite.cleanUp(() => driver.kube.delete('rolebinding', 'slipway', name));
      await until(async () => (await driver.api('GET', 'me', undefined, admin.token)).body.admin);
      return admin;
    },
    /** A running workbench on the echo-server image. */
    async running(body = {}, project = suite.project) {
      return driver.reach(
        await driver.create(project, { displayName: 'work', imageSelection: suite.image.selection, ...body }),
        'Running',
      );
    },
  };
  beforeAll(async () => {
    [suite.project, suite.image] = await Promise.all([suite.newProject(), suite.newImage()]);
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });
  return suite;
}

export const podUid = async ({ project, name }) =>
  (await driver.get('pod', project, `${name}-0`))?.metadata.uid;
