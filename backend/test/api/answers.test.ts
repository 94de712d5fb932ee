// An answer says what happened, also when the cluster lags, an answer is lost, or requests race.
import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { adminApi } from '../support/admin-api';
import { startApiServerProxy } from '../support/api-server-proxy';
import { unique, until } from '../support/driver';
import { resourceQuota } from '../support/kube-objects';
import { mentioning } from '../support/mentioning';
import { replicaForTest, startReplica } from '../support/replica';
import { viewer } from '../support/resources';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
const SECRET_VARIABLE = { name: 'KEY', kind: 'secret', value: 'hunter2' };
const statusesOf = (answers) => answers.map(({ status }) => status).sort();
const namesOf = async (kind, project) =>
  (await driver.list(kind, project)).map(({ metadata }) => metadata.name);
const workbenchBody = (more) => ({ displayName: 'work', imageSelection: suite.image.selection, ...more });
const boardBody = (volume) => ({
  displayName: 'board',
  runs: [{ name: 'run', location: `pvc://${volume}/` }],
});
const createVolume = (project, displayName, server = driver) =>
  server.api('POST', `projects/${project}/volumes`, { displayName, size: '1Gi' });

/** No test here needs a Pod, and a quota keeps them from being created. */
async function projectWithoutPods() {
  const project = await suite.newProject();
  await driver.kube.create(resourceQuota(project, 'no-pods', { pods: 0 }));
  return project;
}

describe('through a proxy to the API server', () => {
  let proxy, replica;
  beforeAll(async () => {
    proxy = await startApiServerProxy(driver, undefined, suite.cleanUp);
    replica = await startReplica(driver, { 'sign-in': 'token' }, { kubeconfig: proxy.kubeconfig });
    suite.cleanUp(() => replica.stop('SIGKILL'));
  });
  afterEach(() => {
    Object.assign(proxy, { onRequest: () => true, replaceStatus: () => undefined });
  });

  async function newProject() {
    const project = await projectWithoutPods();
    await until(async () => (await replica.api('GET', `projects/${project}/workbenches`)).status === 200);
    return project;
  }
  const post = (server, path, json, key) =>
    server.http(`/api/v1/${path}`, { method: 'POST', json, headers: { 'idempotency-key': key } });
  const isWrite = ({ method, url }, verb, resource) =>
    method === verb && url.includes(`/${resource}`) && !url.includes('dryRun');

  test('a create that is repeated with its Idempotency-Key makes one object, on any replica', async () => {
    const project = await newProject();
    for (const [collection, body] of [
      ['volumes', { displayName: 'data', size: '1Gi' }],
      ['workbenches', workbenchBody({ variables: [SECRET_VARIABLE] })],
      ['tensorboards', boardBody('data')],
    ]) {
      const send = (server, json = body) =>
        post(server, `projects/${project}/${collection}`, json, 'one key');
      const answers = [
        ...(await Promise.all([driver, driver, replica].map((server) => send(server)))),
        await send(replica),
      ];
      expect(answers.map(({ status, body }) => `${status} ${body.name}`)).toEqual(
        Array(4).fill(`201 ${body.displayName}`),
      );
      expect((await send(driver, { ...body, displayName: 'other' })).body).toMatchObject({
        status: 422,
        detail: mentioning(body.displayName, 'other values'),
      });
    }
    expect(await namesOf('notebooks,viewers,pvc', project)).toEqual([
      'work',
      'board',
      'data',
      'work-storage',
    ]);
  });

  test('a create whose Notebook was stored without an answer is finished by the retry', async () => {
    const project = await newProject();
    const send = () =>
      post(
        replica,
        `projects/${project}/workbenches`,
        workbenchBody({ variables: [SECRET_VARIABLE] }),
        'retry',
      );
    proxy.replaceStatus = (request) => isWrite(request, 'POST', 'notebooks') && 502;
    expect((await send()).body).toMatchObject({ status: 503, detail: mentioning('may have been saved') });
    proxy.replaceStatus = () => undefined;
    expect((await send()).body.name).toBe('work');
    expect(await namesOf('notebooks,pvc', project)).toEqual(['work', 'work-storage']);
    expect(await namesOf('secrets', project)).toContainEqual(expect.stringContaining('work-variables-'));
  });

  test('a 502 on an edit that was saved keeps the new Secret', async () => {
    const project = await newProject();
    const workbench = await replica.create(project, workbenchBody());
    await driver.reach(workbench, 'Failed');
    await replica.reach(workbench, 'Failed');
    await expect
      .poll(async () => {
        proxy.replaceStatus = (request) => isWrite(request, 'PUT', 'notebooks') && 502;
        expect((await replica.edit(workbench, { variables: [SECRET_VARIABLE] })).status).toBe(503);
        return JSON.stringify((await driver.get('notebook', project, 'work')).spec);
      })
      .toContain('work-variables-');
    const { env } = (await driver.get('notebook', project, 'work')).spec.template.spec.containers[0];
    expect(await namesOf('secrets', project)).toContain(
      env.find(({ name }) => name === 'KEY').valueFrom.secretKeyRef.name,
    );
  });

  test('a project whose set-up fails reports the first error, even if the undo fails too', async () => {
    const name = unique('half');
    suite.cleanUp(() => driver.removeNamespace(name));
    let failed = false;
    proxy.replaceStatus = (request) =>
      isWrite(request, 'POST', 'resourcequotas') ? (failed = 422) : undefined;
    proxy.onRequest = ({ url }) => !(failed && url.includes(`/namespaces/${name}`));
    expect(
      (await replica.api('POST', 'admin/projects', { displayName: name, quota: { cpu: '1' } }, 'admin'))
        .status,
    ).toBe(422);
  });

  test('of two TensorBoards that are both stored for the last slot, one stays', async () => {
    const project = await newProject();
    await createVolume(project, 'data', replica);
    const restore = await driver.changeSettings({
      tensorboardsPerProject: 1,
      enforcement: [{ project, mode: 'off' }],
    });
    onTestFinished(restore);
    await until(
      async () =>
        (await replica.api('GET', 'admin/settings', undefined, 'admin')).body.tensorboardsPerProject === 1,
    );
    const path = `projects/${project}/tensorboards`;
    // Neither create is answered until the replica has seen both.
    const bothSeen = until(async () => (await replica.api('GET', path)).body.items.length === 2);
    proxy.replaceStatus = (request) => isWrite(request, 'POST', 'viewers') && bothSeen.then(() => undefined);
    const held = [];
    proxy.onRequest = (request) => {
      if (!isWrite(request, 'POST', 'viewers')) return true;
      return new Promise((resolve) => held.push(resolve) === 2 && held.forEach((release) => release(true)));
    };
    expect(
      statusesOf(await Promise.all([1, 2].map(() => replica.api('POST', path, boardBody('data'))))),
    ).toEqual([201, 409]);
    expect(await namesOf('viewers', project)).toHaveLength(1);
  });

  // This is the last test of the group, because the replica's watches do not recover from it.
  test('while the watches lag, answers describe what was written', async () => {
    const project = await newProject();
    proxy.stallWatches();
    const [created, elsewhere] = await Promise.all([
      replica.create(project, workbenchBody()),
      driver.create(project, workbenchBody({ displayName: 'elsewhere' })),
    ]);
    expect(created).toMatchObject({ name: 'work', state: 'Starting' });
    const [edited, read, volume] = await Promise.all([
      replica.edit(created, { displayName: 'Renamed' }),
      replica.read(elsewhere),
      createVolume(project, 'data', replica),
    ]);
    expect([edited.body.displayName, read.name, volume.body.name]).toEqual(['Renamed', 'elsewhere', 'data']);
  });
});

test('a project whose server is killed part way is undone, and can be created again', async () => {
  const name = unique('killed');
  suite.cleanUp(() => driver.removeNamespace(name));
  const proxy = await startApiServerProxy(driver, undefined, onTestFinished);
  const [doomed] = await Promise.all([
    replicaForTest(driver, { proxy }),
    replicaForTest(driver, { timings: { projectSetUpMs: 3000 } }),
  ]);
  proxy.onRequest = ({ method, url }) =>
    !(method === 'POST' && url.includes('/resourcequotas') && doomed.stop('SIGKILL'));
  const body = { name, displayName: name, members: [{ name: 'guest', role: 'admin' }], quota: { cpu: '1' } };
  await expect(doomed.api('POST', 'admin/projects', body, 'admin')).rejects.toThrow();

  await expect
    .poll(async () => (await driver.get('namespace', undefined, name)).metadata.labels)
    .not.toHaveProperty(['slipway.dev/project']);
  await expect.poll(() => namesOf('rolebindings', name)).toEqual([]);
  expect((await adminApi('POST', 'projects', body)).body).toMatchObject({
    name,
    admins: ['guest'],
    quota: { cpu: '1' },
  });
});

describe('requests at the same time', () => {
  test('60 starts, stops and edits of one workbench all succeed', async () => {
    const workbench = await driver.create(await projectWithoutPods(), workbenchBody());
    const answers = await Promise.all(
      Array.from({ length: 60 }, (_, index) =>
        index % 3 === 2
          ? driver.edit(workbench, { description: `${index}` })
          : driver.act(workbench, index % 3 ? 'restart' : index % 2 ? 'start' : 'stop'),
      ),
    );
    expect(statusesOf(answers)).toEqual(Array(60).fill(200));
  });

  test('volumes with one name are numbered', async () => {
    const answers = await Promise.all([1, 2, 3, 4].map(() => createVolume(suite.project, 'data')));
    expect(answers.map(({ body }) => body.name).sort()).toEqual(['data', 'data-2', 'data-3', 'data-4']);
  });

  test('one TensorBoard gets the last slot, and kubectl gets none after it', async () => {
    const project = await projectWithoutPods();
    await createVolume(project, 'data');
    onTestFinished(await driver.changeSettings({}));
    for (let limit = 1; limit <= 5; limit++) {
      await driver.changeSettings({ tensorboardsPerProject: limit });
      const answers = await Promise.all(
        [1, 2, 3].map(() => driver.api('POST', `projects/${project}/tensorboards`, boardBody('data'))),
      );
      expect(statusesOf(answers)).toEqual([201, 409, 409]);
      expect(await namesOf('viewers', project)).toHaveLength(limit);
    }
    await expect(driver.apply(viewer(project, 'extra', 'tensorboard:2.20'))).rejects.toThrow('limit of 5');
  });

  test('of a delete of a volume and a create on it, one is refused', async () => {
    const project = await projectWithoutPods();
    for (let round = 0; round < 10; round++) {
      const { name } = (await createVolume(project, `data-${round}`)).body;
      const [created, deleted] = await Promise.all([
        driver.api('POST', `projects/${project}/workbenches`, workbenchBody({ homeVolume: name })),
        setTimeout(round * 3).then(() => driver.api('DELETE', `projects/${project}/volumes/${name}`)),
      ]);
      expect(['201 409', '422 204']).toContain(`${created.status} ${deleted.status}`);
    }
  });
});

test.each([
  [
    'five values of 65,536 “<”',
    [...'ABCDE'].map((name) => ({ name, value: '<'.repeat(65_536) })),
    422,
    'variables.2.value',
    '1,000,000 bytes',
  ],
  [
    'a value of 65,536 CJK characters',
    [{ name: 'A', value: '売'.repeat(65_536) }],
    400,
    'variables.0.value',
    '130,000 bytes',
  ],
])('%s are refused at the field', async (_case, variables, status, field, limit) => {
  const { body } = await driver.api(
    'POST',
    `projects/${suite.project}/workbenches`,
    workbenchBody({ variables }),
  );
  expect(body).toMatchObject({ status, errors: [{ field, message: mentioning(limit) }] });
});
