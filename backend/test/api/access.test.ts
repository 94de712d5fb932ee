import { describe, expect, test } from 'vitest';
import { driver } from '../support/suite';

test('each token identifies its account', async () => {
  const me = async (account) => (await driver.api('GET', 'me', undefined, account)).body;
  expect(await me('admin')).toMatchObject({ username: 'admin', admin: true });
  expect(await me('scientist')).toMatchObject({ username: 'scientist', admin: false });
  expect((await me('not-a-token')).status).toBe(401);
  expect((await driver.api('GET', 'projects', undefined, 'guest')).body).toEqual({ items: [] });
  expect((await driver.api('GET', 'projects')).body.items).toContainEqual(
    expect.objectContaining({ name: 'demo', canEdit: true }),
  );
});

test('a namespace that is not a project is not served, even to an admin', async () => {
  for (const namespace of ['kube-system', 'slipway', 'absent']) {
    expect((await driver.api('GET', `projects/${namespace}/workbenches`, undefined, 'admin')).status).toBe(
      404,
    );
    expect((await driver.api('GET', `projects/${namespace}/workbenches`, undefined, 'guest')).status).toBe(
      403,
    );
  }
});

describe('the session cookie', () => {
  const link = (token, headers) => driver.http(`/auth/link?token=${token}`, { as: null, headers });

  test('is host-only, opaque and refused from other origins', async () => {
    const setCookie = (await link(driver.access.tokens.scientist)).headers['set-cookie'];
    expect(setCookie).toMatch(/^__Host-slipway-session=[^;]+; Path=\/;.*HttpOnly; Secure; SameSite=Lax$/);
    expect(setCookie).not.toContain(driver.access.tokens.scientist);
    const cookie = setCookie.split(';')[0];
    const status = async (headers) =>
      (await driver.http('/api/v1/me', { as: null, headers: { cookie, ...headers } })).status;
    expect(await status({ origin: driver.access.url })).toBe(200);
    expect(await status({ origin: driver.access.url.replace('//', '//sibling.') })).toBe(403);
    expect(await status({ origin: 'null' })).toBe(403);
    expect(await status({ 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' })).toBe(403);
    expect(await status({ cookie: `${cookie.slice(0, -6)}AAAAAA` })).toBe(401);
  });

  test('is not set for a wrong token, or for a link followed from a workload’s page', async () => {
    expect((await link('wrong')).headers['set-cookie']).not.toContain('-session=');
    expect(
      (
        await link(driver.access.tokens.guest, {
          'sec-fetch-site': 'same-site',
          'sec-fetch-dest': 'document',
        })
      ).headers['set-cookie'],
    ).not.toContain('-session=');
  });
});

test('the server and the editor role have no more rights than they need', async () => {
  const server = 'system:serviceaccount:slipway:slipway-server';
  expect(await driver.kube.canI(server, 'get', 'secrets', 'demo')).toBe(true);
  expect(await driver.kube.canI(server, 'get', 'secrets', 'kube-system')).toBe(false);
  expect(await driver.kube.canI(server, 'impersonate', 'users', 'default')).toBe(false);
  for (const kind of ['pods', 'statefulsets', 'deployments', 'jobs', 'imagestreams'])
    expect(await driver.kube.canI('scientist', 'create', kind, 'demo')).toBe(false);
});
