// What the API lets an owner choose. How the limits apply is in src/domain/workbenches/idle-rules.test.ts.
import { beforeAll, expect, test } from 'vitest';
import { mentioning } from '../support/mentioning';
import { notebook } from '../support/resources';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const ahead = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
const edit = (body) => driver.api('PATCH', `projects/${suite.project}/workbenches/work`, body);
const accelerator = { name: 'gpu', count: 1 };

beforeAll(async () => {
  suite.cleanUp(
    await driver.changeSettings({
      workbenchIdle: { defaultMinutes: 60, maxMinutes: 240, gpuMinutes: 30 },
      accelerators: [{ name: 'gpu', displayName: 'GPU', resource: 'example.test/gpu', maxCount: 1 }],
    }),
  );
  const containers = [{ name: 'work', image: suite.image.pullSpec }];
  await driver.apply(notebook(suite.project, 'work', containers, { 'kubeflow-resource-stopped': 'yes' }));
  await driver.reach({ project: suite.project, name: 'work' }, 'Stopped');
});

test.each([
  ['never stopping', () => ({ idleMinutes: 0 }), 'idleMinutes', '4 hours'],
  ['a limit above the maximum', () => ({ idleMinutes: 241 }), 'idleMinutes', '4 hours'],
  ['keeping it beyond the maximum', () => ({ keepUntil: ahead(241) }), 'keepUntil', '4 hours'],
  ['keeping it until a time that has passed', () => ({ keepUntil: ahead(-1) }), 'keepUntil', 'passed'],
  [
    'a limit above the maximum for a GPU',
    () => ({ idleMinutes: 60, accelerator }),
    'idleMinutes',
    '30 minutes',
  ],
  [
    'keeping a GPU beyond its maximum',
    () => ({ keepUntil: ahead(60), accelerator }),
    'keepUntil',
    '30 minutes',
  ],
])('%s is refused', async (_case, body, field, fact) => {
  expect((await edit(body())).body).toMatchObject({
    status: 422,
    detail: mentioning(fact),
    errors: [{ field, message: mentioning(fact) }],
  });
});

test('the maximum itself is accepted', async () => {
  const body = { idleMinutes: 240, keepUntil: ahead(240) };
  expect((await edit(body)).body).toMatchObject(body);
});
