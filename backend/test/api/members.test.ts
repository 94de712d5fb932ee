import { beforeAll, expect, test } from 'vitest';
import { unique } from '../support/driver';
import { role, roleBinding } from '../support/kube-objects';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const bindClusterRole = (namespace, clusterRole, user) =>
  driver.kube.create(roleBinding(namespace, unique('by-hand'), clusterRole, [user]));

const members = (method, body, as, query = '') =>
  driver.api(method, `projects/${suite.project}/members${query}`, body, as);
const named = (name) => `?name=${encodeURIComponent(name)}`;
let projectAdmin;
beforeAll(async () => {
  projectAdmin = await driver.account(suite.project, 'admin');
});

test('RoleBindings made outside Slipway are listed, and one subject of a shared binding can be changed', async () => {
  await driver.grant(suite.project, 'editor', 'first', 'second');
  await bindClusterRole(suite.project, 'view', 'first');
  await expect
    .poll(async () => (await members('GET', undefined, projectAdmin.token)).body.items)
    .toContainEqual({ kind: 'user', name: 'first', role: 'editor', otherRoles: ['view'] });
  expect((await members('PUT', { name: ' first ', role: 'viewer' }, projectAdmin.token)).status).toBe(200);
  const can = (user) => driver.kube.canI(user, 'create', 'notebooks', suite.project);
  expect([await can('first'), await can('second')]).toEqual([false, true]);
  expect((await members('DELETE', undefined, projectAdmin.token, named('first'))).status).toBe(204);
  expect((await members('GET', undefined, projectAdmin.token)).body.items).toContainEqual({
    kind: 'user',
    name: 'first',
    role: null,
    otherRoles: ['view'],
  });
  expect(
    (await members('PUT', { name: 'a\nb', role: 'owner' }, projectAdmin.token)).body.errors.map(
      ({ field }) => field,
    ),
  ).toEqual(['name', 'role']);
});

test('the last admin of a project cannot be removed or demoted', async () => {
  expect((await members('DELETE', undefined, projectAdmin.token, named(projectAdmin.name))).status).toBe(409);
  expect((await members('PUT', { name: projectAdmin.name, role: 'viewer' }, projectAdmin.token)).status).toBe(
    409,
  );
});

test('a user who may create RoleBindings cannot grant more than they have', async () => {
  const bindingWriter = await driver.account(suite.project, 'viewer');
  await driver.kube.create(
    role(suite.project, 'clerk', {
      apiGroups: ['rbac.authorization.k8s.io'],
      resources: ['rolebindings'],
      verbs: ['create'],
    }),
  );
  await driver.kube.create(roleBinding(suite.project, 'clerk', 'clerk', [bindingWriter.name], 'Role'));
  await expect
    .poll(async () => (await members('PUT', { name: 'friend', role: 'viewer' }, bindingWriter.token)).status)
    .toBe(200);
  expect(
    (await members('PUT', { name: bindingWriter.name, role: 'editor' }, bindingWriter.token)).status,
  ).toBe(403);
  expect((await members('PUT', { name: 'scientist', role: 'viewer' }, bindingWriter.token)).status).toBe(403);
});

test('a project admin cannot create Pods, their controllers or ImageStreams, or grant that right', async () => {
  for (const kind of [
    'pods',
    'statefulsets',
    'deployments',
    'replicasets',
    'daemonsets',
    'jobs',
    'cronjobs',
    'imagestreams',
  ])
    expect(await driver.kube.canI(projectAdmin.name, 'create', kind, suite.project), kind).toBe(false);
  await expect(
    driver.kubectl([
      'create',
      'rolebinding',
      'up',
      '-n',
      suite.project,
      '--clusterrole=edit',
      `--user=${projectAdmin.name}`,
      `--as=${projectAdmin.name}`,
    ]),
  ).rejects.toThrow(/not currently held/);
});
