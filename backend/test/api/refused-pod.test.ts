import { fitProblems } from '@slipway/shared/fit';
import { expect, test } from 'vitest';
import { mentioning } from '../support/mentioning';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();

test('a LimitRange is warned of before a create, and explained when it refuses the Pod', async () => {
  const { project, image } = suite;
  await driver.apply({
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { namespace: project, name: 'small' },
    spec: { limits: [{ type: 'Container', max: { memory: '1Gi' } }] },
  });
  const amounts = { cpu: '1', memory: '4Gi' };
  const capacity = async () => (await driver.api('GET', `projects/${project}/capacity`)).body;
  await expect
    .poll(async () => fitProblems({ requests: amounts, limits: amounts }, await capacity()))
    .toEqual([mentioning('at most 1 GiB')]);

  const workbench = await driver.create(project, { displayName: 'work', imageSelection: image.selection });
  expect(await driver.reach(workbench, 'Failed')).toMatchObject({
    reason: 'PodRefused',
    message: mentioning('maximum memory usage per Container is 1Gi'),
  });
});
