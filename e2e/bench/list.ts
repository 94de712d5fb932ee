import { readFileSync } from 'node:fs';
import { alternate, ratio, requestRate } from './measure';
import { inParallel, range } from './fixture';

export async function* list(fixture) {
  const { driver, users } = fixture;
  await fixture.addProject('big');
  await inParallel(range(500), (index) => fixture.addWorkbench('big', `bench-${index}`));
  await fixture.waitUntilIdle();
  const path = '/api/v1/projects/big/workbenches';
  if ((await driver.http(path, { as: users[0].token })).body.items.length !== 500)
    throw new Error('The list is incomplete.');

  const changing = setInterval(() => fixture.rename('big', 'bench-0', `At ${Date.now()}`), 1000);
  const asEach = (target) =>
    users.map(({ token }) => ({ path: target, headers: { Authorization: `Bearer ${token}` } }));
  const apiServer = JSON.parse(readFileSync(driver.access.kubeconfig, 'utf8')).clusters[0].cluster.server;
  const options = { connections: 8 };
  const [measured, baseline] = await alternate(3, [
    () => requestRate(driver, driver.access.url.replace('localhost', '127.0.0.1'), asEach(path), options),
    () =>
      requestRate(
        driver,
        apiServer,
        asEach('/apis/kubeflow.org/v1/namespaces/big/notebooks?resourceVersion=0'),
        options,
      ),
  ]);
  clearInterval(changing);
  yield ratio('List 500 workbenches, against the API server’s cached list', '/s', measured, baseline, {
    least: 15,
  });
}
