import { expect, test } from 'vitest';
import { unique } from '../support/driver';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const asAdmin = (method, path, body, as = 'admin') => driver.api(method, `admin/${path}`, body, as);
const labelsOf = async (name) => (await driver.get('namespace', 'default', name))?.metadata.labels;

test('a new project has its quota, Pod Security and members, and can be edited and released', async () => {
  const name = unique('vision');
  suite.cleanUp(() => driver.removeNamespace(name));
  const body = {
    displayName: ' Vision <b> ',
    name,
    quota: { cpu: '4 cores', memory: '16 GiB', storage: '', 'nvidia.com/gpu': '2' },
    members: [{ name: 'scientist', role: ' Admin' }],
  };
  expect((await asAdmin('POST', 'projects', { ...body, quota: { memory: '16' } })).body.errors).toMatchObject(
    [{ field: 'quota.memory' }],
  );
  expect(await labelsOf(name)).toBeUndefined();

  expect((await asAdmin('POST', 'projects', body)).body).toMatchObject({
    displayName: 'Vision <b>',
    podSecurity: 'restricted',
    admins: ['scientist'],
  });
  expect((await driver.get('quota', name, 'slipway')).spec.hard).toEqual({
    'requests.cpu': '4',
    'requests.memory': '16Gi',
    'requests.nvidia.com/gpu': '2',
  });
  expect((await asAdmin('POST', 'projects', body)).status).toBe(409);
  await expect.poll(async () => (await driver.api('GET', `projects/${name}/members`)).status).toBe(200);
  const workbench = await suite.running({}, name);

  await driver.patch('quota', name, 'slipway', { spec: { hard: { pods: '9' } } });
  await asAdmin('PATCH', `projects/${name}`, { quota: { cpu: '8' }, podSecurity: 'baseline' });
  expect((await driver.get('quota', name, 'slipway')).spec.hard).toEqual({ 'requests.cpu': '8', pods: '9' });
  expect(await labelsOf(name)).toMatchObject({ 'pod-security.kubernetes.io/enforce': 'baseline' });

  const pod = await podUid(workbench);
  expect((await asAdmin('DELETE', `projects/${name}`)).status).toBe(204);
  expect((await driver.api('GET', `projects/${name}/workbenches`)).status).toBe(404);
  await expect.poll(() => driver.get('rolebinding', name, 'slipway-server')).toBeUndefined();
  expect(await podUid(workbench)).toBe(pod);
});
