import { expect, test } from 'vitest';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const target = ({ project, name }) => ({ collection: 'workbenches', project, name });

test('an admin lists running workloads, exports them as CSV, and stops them with a reason', async () => {
  const other = await suite.newProject();
  const [formula, plain, stopped] = await Promise.all([
    suite.running({ displayName: '=1+1', size: 'medium' }),
    suite.running({ displayName: 'a "b",\n売上' }, other),
    suite.running({ displayName: 'resting' }),
  ]);
  await driver.act(stopped, 'stop');
  await driver.reach(stopped, 'Stopped');
  const admin = await suite.newImageAdmin();
  await driver.grant(other, 'editor', admin.name);
  const rows = async () =>
    (await driver.api('GET', 'admin/workloads', undefined, admin.token)).body.items
      .filter(({ project }) => [suite.project, other].includes(project))
      .sort((a, b) => b.cpu - a.cpu);
  await expect.poll(rows).toMatchObject([
    {
      ...target(formula),
      owner: 'scientist',
      image: suite.image.selection,
      size: 'medium',
      cpu: 2,
      memory: 4 * 2 ** 30,
      gpus: 0,
      lastActiveAt: expect.any(String),
      canStop: false,
    },
    { ...target(plain), canStop: true },
  ]);

  const { text } = await driver.api('GET', 'admin/workloads.csv', undefined, admin.token);
  expect(text).toMatch(/^\uFEFF?project,kind,name,display_name,/);
  expect(text).toContain(`,'=1+1,scientist,Running,`);
  expect(text).toContain(`,"a ""b"",\n売上",`);

  const stop = (body) => driver.api('POST', 'admin/workloads/stop', body, admin.token);
  const targets = [target(formula), target(plain), { ...target(plain), name: 'gone' }];
  expect((await stop({ targets, reason: ' ' })).body.errors).toMatchObject([{ field: 'reason' }]);
  const { items } = (await stop({ targets, reason: 'Node repairs <tonight>' })).body;
  expect(Object.fromEntries(items.map(({ name, error }) => [name, error]))).toEqual({
    [formula.name]: expect.stringContaining('may not patch'),
    [plain.name]: null,
    gone: expect.stringContaining('There is no workbench'),
  });
  expect((await driver.reach(plain, 'Stopped')).message).toBe(
    `Stopped by ${admin.name}: Node repairs <tonight>`,
  );
  expect((await driver.reach(formula, 'Running')).stoppedAt).toBeNull();
});
