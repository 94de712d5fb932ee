import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { unique } from '../support/driver';
import { openStream } from '../support/event-stream';
import { upgrade } from '../support/websocket-upgrade';
import { driver, podUid, useSuite } from '../support/suite';

const suite = useSuite();
const asAdmin = (method, path, body, as = 'admin') => driver.api(method, `admin/${path}`, body, as);
const labelsOf = async (name) => (await driver.get('namespace', 'default', name))?.metadata.labels;

async function plainNamespace(labels = {}) {
  const name = unique('plain');
  await driver.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } });
  suite.later(() => driver.removeNamespace(name));
  return name;
}

const bind = (namespace, role, user) =>
  driver.kubectl([
    'create',
    'rolebinding',
    unique('by-hand'),
    '-n',
    namespace,
    `--clusterrole=${role}`,
    `--user=${user}`,
  ]);

test('a new project has its quota, Pod Security and members, and can be edited and released', async () => {
  const name = unique('vision');
  suite.later(() => driver.removeNamespace(name));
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

test('with the controller down, a create leaves no project, and can be repeated', async () => {
  const name = unique('later');
  suite.later(() => driver.removeNamespace(name));
  driver.signalProgram('controller', 'SIGSTOP');
  const refused = await asAdmin('POST', 'projects', { displayName: name }).finally(() =>
    driver.signalProgram('controller', 'SIGCONT'),
  );
  expect(refused.body).toMatchObject({ status: 503, detail: expect.stringContaining('controller') });
  expect((await labelsOf(name))['slipway.dev/project']).toBeUndefined();
  expect(
    (await asAdmin('POST', 'projects', { displayName: name, members: [{ name: 'guest-2', role: 'admin' }] }))
      .status,
  ).toBe(201);
});

describe('an admin of the catalog gains nothing in namespaces', () => {
  let admin;
  beforeAll(async () => {
    admin = await suite.newImageAdmin();
  });
  const adopt = (name, body = {}, as = admin.token) =>
    asAdmin('POST', `namespaces/${name}/adoption`, body, as);

  test('they cannot adopt, read, create or change what is not theirs', async () => {
    const team = await plainNamespace();
    for (const name of ['kube-system', team, 'absent']) {
      expect((await adopt(name, { members: [{ name: admin.name, role: 'admin' }] })).status).toBe(403);
      expect((await asAdmin('GET', `namespaces/${name}/adoption`, undefined, admin.token)).status).toBe(403);
    }
    expect((await labelsOf(team))['slipway.dev/project']).toBeUndefined();
    expect((await asAdmin('POST', 'projects', { displayName: 'mine' }, admin.token)).status).toBe(403);
    for (const change of [{ quota: { cpu: '999' } }, { podSecurity: 'privileged' }, { displayName: 'x' }])
      expect((await asAdmin('PATCH', `projects/${suite.project}`, change, admin.token)).status).toBe(403);
    expect((await asAdmin('DELETE', `projects/${suite.project}`, undefined, admin.token)).status).toBe(403);
  });

  test('nobody can adopt a system namespace or Slipway’s own', async () => {
    for (const name of ['kube-system', 'default', 'slipway'])
      expect((await adopt(name, {}, 'admin')).status).toBe(422);
  });

  test('their own namespace can be adopted, once they hold all that the role gives', async () => {
    const name = await plainNamespace({ 'app.kubernetes.io/part-of': 'kubeflow-profile' });
    await bind(name, 'admin', admin.name);
    await expect
      .poll(async () => (await adopt(name)).body.detail)
      .toMatch(/that role may get notebooks and they may not/);

    await driver.grant(name, 'editor', admin.name, 'quiet');
    await bind(name, 'edit', `system:serviceaccount:${name}:default-editor`);
    await expect
      .poll(async () => (await asAdmin('GET', `namespaces/${name}/adoption`, undefined, admin.token)).status)
      .toBe(200);
    const { origin, bypassers } = (
      await asAdmin('GET', `namespaces/${name}/adoption`, undefined, admin.token)
    ).body;
    expect(origin).toBe('Kubeflow');
    expect(
      bypassers
        .filter(({ clusterWide }) => !clusterWide)
        .map(({ role }) => role)
        .sort(),
    ).toEqual(['admin', 'edit']);
    expect(bypassers).toContainEqual({
      kind: 'user',
      name: 'admin',
      role: 'cluster-admin',
      clusterWide: true,
    });

    for (const beyond of [{ podSecurity: 'privileged' }, { quota: { cpu: '99' } }])
      expect((await adopt(name, beyond)).status).toBe(403);
    expect((await adopt(name)).body).toMatchObject({ name, podSecurity: null });
  });
});

describe('members', () => {
  const members = (method, body, as, query = '') =>
    driver.api(method, `projects/${suite.project}/members${query}`, body, as);
  const named = (name) => `?name=${encodeURIComponent(name)}`;
  let lead;
  beforeAll(async () => {
    lead = await driver.account(suite.project, 'admin');
  });

  test('roles from kubectl show and count, and one subject of a shared binding can be changed', async () => {
    await driver.grant(suite.project, 'editor', 'first', 'second');
    await bind(suite.project, 'view', 'first');
    await expect
      .poll(async () => (await members('GET', undefined, lead.token)).body.items)
      .toContainEqual({ kind: 'user', name: 'first', role: 'editor', otherRoles: ['view'] });
    expect((await members('PUT', { name: ' first ', role: 'viewer' }, lead.token)).status).toBe(200);
    const can = (user) =>
      driver
        .kubectl(['auth', 'can-i', 'create', 'notebooks', '-n', suite.project, `--as=${user}`])
        .catch(({ stdout }) => stdout);
    expect([await can('first'), await can('second')]).toEqual(['no', 'yes']);
    expect((await members('DELETE', undefined, lead.token, named('first'))).status).toBe(204);
    expect((await members('GET', undefined, lead.token)).body.items).toContainEqual({
      kind: 'user',
      name: 'first',
      role: null,
      otherRoles: ['view'],
    });
    expect(
      (await members('PUT', { name: 'a\nb', role: 'owner' }, lead.token)).body.errors.map(
        ({ field }) => field,
      ),
    ).toEqual(['name', 'role']);
  });

  test('the last admin cannot lock everyone out', async () => {
    expect((await members('DELETE', undefined, lead.token, named(lead.name))).status).toBe(409);
    expect((await members('PUT', { name: lead.name, role: 'viewer' }, lead.token)).status).toBe(409);
  });

  test('whoever may write bindings grants no more than they hold', async () => {
    const clerk = await driver.account(suite.project, 'viewer');
    await driver.kubectl([
      'create',
      'role',
      'clerk',
      '-n',
      suite.project,
      '--verb=create',
      '--resource=rolebindings',
    ]);
    await driver.kubectl([
      'create',
      'rolebinding',
      'clerk',
      '-n',
      suite.project,
      '--role=clerk',
      `--user=${clerk.name}`,
    ]);
    await expect
      .poll(async () => (await members('PUT', { name: 'friend', role: 'viewer' }, clerk.token)).status)
      .toBe(200);
    expect((await members('PUT', { name: clerk.name, role: 'editor' }, clerk.token)).status).toBe(403);
    expect((await members('PUT', { name: 'scientist', role: 'viewer' }, clerk.token)).status).toBe(403);
  });

  test('a viewer sees state and opens a TensorBoard, and gets no shell, log or secret', async () => {
    const { token } = await driver.account(suite.project, 'viewer');
    const workbench = await suite.running({
      variables: [{ name: 'KEY', kind: 'secret', value: 'hunter2-value' }],
    });
    const runs = [{ name: 'run', location: `pvc://${workbench.homeVolume}/` }];
    const board = await driver.reach(
      await driver.create(suite.project, { displayName: 'board', runs }, 'tensorboards'),
      'Running',
      'tensorboards',
    );
    const read = (path) => driver.api('GET', `projects/${suite.project}/${path}`, undefined, token);

    expect((await driver.http(board.url, { as: token })).status).toBe(200);
    expect((await driver.http(workbench.url, { as: token })).status).toBe(403);
    expect((await read('rights')).body).toEqual({
      workbenches: [],
      tensorboards: ['get'],
      volumes: [],
      logs: [],
      members: [],
    });
    for (const path of ['workbenches', `workbenches/${workbench.name}/inspection`]) {
      expect((await read(path)).text).toContain('KEY');
      expect((await read(path)).text).not.toContain('hunter2');
    }
  });

  test('removal ends an open stream’s events, log and socket', async () => {
    const leaver = await driver.account(suite.project, 'editor');
    const workbench = await suite.running();
    const path = `projects/${suite.project}/workbenches/${workbench.name}`;
    const rename = (displayName) => driver.api('PATCH', path, { displayName });
    const [stream, witness] = [await openStream(driver, leaver.token), await openStream(driver, 'scientist')];
    onTestFinished(() => [stream, witness].forEach(({ close }) => close()));
    const { socket } = await upgrade(workbench.url, { authorization: `Bearer ${leaver.token}` });
    socket.resume();
    const log = await fetch(`${driver.access.url}/api/v1/${path}/logs?follow=true`, {
      headers: { authorization: `Bearer ${leaver.token}` },
    });
    await rename('before');
    await expect.poll(() => JSON.stringify(stream.events)).toContain('before');

    await members('DELETE', undefined, lead.token, named(leaver.name));
    await expect(log.text()).rejects.toThrow();
    await expect.poll(() => socket.destroyed).toBe(true);
    expect((await driver.api('GET', path, undefined, leaver.token)).status).toBe(403);
    await rename('afterwards');
    await expect.poll(() => JSON.stringify(witness.events)).toContain('afterwards');
    await suite.newImage();
    await expect.poll(() => stream.events.at(-1)).toEqual({ type: 'outdated', topic: 'catalog' });
    expect(JSON.stringify(stream.events)).not.toContain('afterwards');
  });

  test('no role may write a Pod or any other workload', async () => {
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
      await expect(
        driver.kubectl(['auth', 'can-i', 'create', kind, '-n', suite.project, `--as=${lead.name}`]),
      ).rejects.toMatchObject({ stdout: 'no' });
    await expect(
      driver.kubectl([
        'create',
        'rolebinding',
        'up',
        '-n',
        suite.project,
        '--clusterrole=edit',
        `--user=${lead.name}`,
        `--as=${lead.name}`,
      ]),
    ).rejects.toThrow(/not currently held/);
  });
});
