// The limits are counted in each server process, so these tests start their own replica.
import { createHash } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../src/server/http/limits';
import { signInByLink } from '../support/cookies';
import { openStream } from '../support/event-stream';
import { auditRecordsIn, startReplica } from '../support/replica';
import { driver, useSuite } from '../support/suite';
import { upgrade } from '../support/websocket-upgrade';

const suite = useSuite();
let server;
beforeAll(async () => {
  server = await startReplica(driver, { 'sign-in': 'token', 'log-level': 'error' });
  return () => server.stop();
});

test('each change and each refusal has one audit record, and the log holds no variable’s value or token', async () => {
  const { project } = suite;
  const path = `projects/${project}/workbenches`;
  const variables = [
    { name: 'KEY', kind: 'secret', value: 'hunter2' },
    { name: 'PLAIN', value: 'hunter3' },
  ];
  await signInByLink(server);
  await signInByLink(server, 'hunter4');
  const { name, url } = await server.reach(
    await server.create(project, {
      displayName: 'Audited\n{"who":"admin"}',
      imageSelection: suite.image.selection,
      variables,
    }),
    'Running',
  );
  await server.api('PATCH', `${path}/${name}`, { variables, expected: { variables: [] } });
  await server.api('GET', path, undefined, 'guest');
  await server.api('GET', path, undefined, 'hunter5');
  await server.http(`${url}?token=hunter6`, { as: 'guest' });
  await server.api('PUT', `projects/${project}/members`, { name: 'newcomer', role: 'viewer' }, 'admin');

  const P = '/api/v1/projects/:project';
  await expect
    .poll(() => auditRecordsIn(server.output()))
    .toMatchObject([
      { who: 'scientist', what: 'sign in', outcome: 'done' },
      { who: null, what: 'sign in', outcome: 'refused' },
      {
        who: 'scientist',
        what: `POST ${P}/workbenches`,
        where: { project, name },
        outcome: 'done',
        fields: expect.arrayContaining(['variables']),
      },
      {
        who: 'scientist',
        what: `PATCH ${P}/workbenches/:name`,
        where: { project, name },
        outcome: 'refused',
        status: 409,
        fields: ['variables'],
      },
      {
        who: 'guest',
        what: `GET ${P}/workbenches`,
        where: { project },
        outcome: 'refused',
        cause: expect.stringContaining('may not list'),
      },
      { who: null, outcome: 'refused', status: 401 },
      { who: 'guest', what: 'open a workload', where: { project, name }, outcome: 'refused' },
      {
        who: 'admin',
        what: `PUT ${P}/members`,
        outcome: 'done',
        member: { kind: 'user', name: 'newcomer', role: 'viewer' },
      },
    ]);
  expect(server.output()).not.toMatch(
    new RegExp(['hunter', ...Object.values(driver.access.tokens)].join('|')),
  );
});

test('on SIGTERM the server finishes an upload in progress, and closes its streams', async () => {
  const stopping = await startReplica(driver, { 'sign-in': 'token' });
  const { url } = await stopping.reach(await suite.running(), 'Running');
  const body = new PassThrough();
  body.write('first');
  const upload = stopping.http(url, { method: 'PUT', body });
  const stream = await openStream(stopping, 'scientist');
  await stopping.http(url);
  const exit = stopping.stop();
  await stream.closed;
  body.end(' and last');
  expect((await upload).body.sha256).toBe(createHash('sha256').update('first and last').digest('hex'));
  expect(await exit).toEqual([0, null]);
});

test('streams and WebSockets are limited for each user, and closing them frees the count', async () => {
  const { token } = await driver.account(suite.project, 'editor');
  const streams = await Promise.all(
    Array.from({ length: LIMITS.streams + 1 }, () => openStream(server, token)),
  );
  expect(streams.filter(({ status }) => status === 429)).toHaveLength(1);
  for (const stream of streams) stream.close();
  await expect.poll(() => openStream(server, token).then(({ status, close }) => close() && status)).toBe(200);

  const { url } = await server.reach(await suite.running(), 'Running');
  const open = (as) => upgrade(url, { authorization: `Bearer ${as}` });
  const sockets = [];
  while (sockets.length < LIMITS.sockets) sockets.push((await open(token)).socket);
  expect((await open(token)).status).toBe(429);
  expect((await open(driver.access.tokens.scientist)).status).toBe(101);
  for (const socket of sockets) socket.destroy();
  await expect.poll(async () => (await open(token)).status).toBe(101);
});
