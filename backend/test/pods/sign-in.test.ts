// Signing in without a browser. e2e/specs/sign-in.spec.ts has the real provider and the real proxy.
import { randomBytes } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { cookiesOf, handOff, signInByLink, visit } from '../support/cookies';
import { scratchFile, startReplica } from '../support/replica';
import { me, newKey, replica } from '../support/sign-in';
import { driver, useSuite } from '../support/suite';
import { upgrade } from '../support/websocket-upgrade';

const suite = useSuite();

test('a session is valid on every replica and across a restart, and signing out ends it everywhere', async () => {
  const [first, second] = await Promise.all([replica(), replica()]);
  const cookie = await signInByLink(first);
  const otherBrowser = await signInByLink(first);
  expect((await me(second, { cookie })).body.username).toBe('scientist');
  await first.stop();
  const restarted = await replica({}, { port: first.port });
  expect((await me(restarted, { cookie })).status).toBe(200);

  const { url } = await second.reach(await suite.running(), 'Running');
  const opened = await handOff(second, url, { cookie });
  const { socket } = await upgrade(url, { cookie: opened.cookie });
  socket.resume();
  expect(
    (await restarted.http('/auth/session', { method: 'DELETE', as: null, headers: { cookie } })).status,
  ).toBe(204);

  await expect.poll(async () => (await me(second, { cookie })).status).toBe(401);
  expect((await second.http(url, { as: null, headers: { cookie: opened.cookie } })).status).toBe(401);
  await expect.poll(() => socket.destroyed).toBe(true);
  expect((await me(second, { cookie: otherBrowser })).status).toBe(200);
});

describe('behind a proxy that names the user', () => {
  const secret = newKey();
  const as = (name, groups = '') => ({
    'kubeflow-userid': Buffer.from(name).toString('latin1'),
    'kubeflow-groups': groups,
    'x-slipway-proxy-secret': secret,
  });
  let server;
  beforeAll(async () => {
    server = await startReplica(driver, {
      'sign-in': 'proxy',
      'proxy-user-header': 'Kubeflow-UserID',
      'proxy-groups-header': 'kubeflow-groups',
      'proxy-secret-file': scratchFile(driver, `${secret}\r\n`),
    });
    return () => server.stop();
  });

  test('the header is trusted only with the secret, and never on a workload’s host', async () => {
    expect((await me(server, as('scientist', 'a, b,system:masters'))).body).toMatchObject({
      username: 'scientist',
      groups: ['a', 'b', 'system:authenticated'],
      admin: false,
    });
    expect((await me(server, { 'kubeflow-userid': 'admin' })).status).toBe(401);
    expect((await me(server, { ...as('admin'), 'x-slipway-proxy-secret': newKey() })).status).toBe(401);
    expect((await me(server, as('system:kube-controller-manager'))).status).toBe(403);

    const { name } = await suite.running();
    const { url } = (
      await server.http(`/api/v1/projects/${suite.project}/workbenches/${name}`, {
        as: null,
        headers: as('scientist'),
      })
    ).body;
    expect((await server.http(url, { as: null, headers: as('scientist') })).status).toBe(401);
    const { cookie, issued } = await handOff(server, url, as('scientist'));
    expect((await server.http(url, { as: null, headers: { cookie } })).status).toBe(200);
    expect((await me(server, { cookie: cookiesOf(issued) })).status).toBe(401);
  });

  test('unusual user names work, and similar names are different users', async () => {
    const logins = [
      'First.Last+ml@Example.org',
      'corp:ops',
      randomBytes(32).toString('hex'),
      'a.b@example.org',
      'Zoë',
    ];
    const path = `/api/v1/projects/${suite.project}`;
    for (const name of logins) {
      expect(
        (await driver.api('PUT', `projects/${suite.project}/members`, { name, role: 'editor' }, 'admin'))
          .status,
      ).toBe(200);
      await expect
        .poll(async () => (await server.http(`${path}/workbenches`, { as: null, headers: as(name) })).status)
        .toBe(200);
      const json = { displayName: 'mine', imageSelection: suite.image.selection };
      const { body } = await server.http(`${path}/workbenches`, {
        as: null,
        method: 'POST',
        json,
        headers: as(name),
      });
      expect((await driver.reach(body, 'Running')).owner).toBe(name);
      const own = (await server.http('/api/v1/me/workbenches', { as: null, headers: as(name) })).body.items;
      expect(own.map((item) => item.name)).toEqual([body.name]);
    }
    for (const lookalike of ['a-b@example.org', 'first.last+ml@example.org', 'corp-ops'])
      expect((await server.http(`${path}/workbenches`, { as: null, headers: as(lookalike) })).status).toBe(
        403,
      );
  });

  test('a user in 250 groups gets access through one of them', async () => {
    const groups = Array.from({ length: 250 }, () => randomBytes(16).toString('hex'));
    const headers = as('joiner', groups.join());
    await driver.api(
      'PUT',
      `projects/${suite.project}/members`,
      { kind: 'Group', name: groups.at(-1), role: 'editor' },
      'admin',
    );
    await expect
      .poll(async () => (await server.http('/api/v1/projects', { as: null, headers })).body.items)
      .toMatchObject([{ name: suite.project }]);
    const { name } = await suite.running();
    const { url } = (
      await server.http(`/api/v1/projects/${suite.project}/workbenches/${name}`, { as: null, headers })
    ).body;
    const { cookie, landed } = await handOff(server, url, headers);
    for (const piece of landed.headers['set-cookie']) expect(piece.length).toBeLessThan(4096);
    expect((await server.http(url, { as: null, headers: { cookie } })).status).toBe(200);
  });
});

test('the sign-in redirects lead only to the workload’s origin', async () => {
  const { url } = await suite.running();
  const cookie = await signInByLink(driver);
  for (const path of [
    '//evil.example.test/',
    '/\\evil.example.test',
    '/..//evil.example.test',
    '/@evil.example.test',
  ]) {
    const begun = await visit(driver, url);
    const issue = new URL(begun.headers.location);
    issue.searchParams.set('path', path);
    const landed = await visit(driver, (await visit(driver, issue, { cookie })).headers.location, {
      cookie: cookiesOf(begun),
    });
    expect(new URL(landed.headers.location).origin).toBe(new URL(url).origin);
  }
  for (const query of [
    'workload=evil.example.test&path=/',
    'workload=evil&path=/',
    `workload=${new URL(url).hostname.split('.')[0]}&path=.evil.example.test`,
  ])
    expect(
      (await visit(driver, `/auth/hand-off?challenge=x&${query}`, { cookie })).headers.location,
    ).toBeUndefined();
});
