// The limits are counted in each server process, so these tests start their own replica.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../src/server/http/limits';
import { auditRecordsIn, startReplica } from '../support/replica';
import { notebook } from '../support/resources';
import { driver, useSuite } from '../support/suite';

const suite = useSuite();
let server;
beforeAll(async () => {
  server = await startReplica(driver, { 'sign-in': 'token', 'log-level': 'error' });
  return () => server.stop();
});

test('the webhook writes an audit record when it denies a request', async () => {
  await expect(
    driver.apply(notebook(suite.project, 'raw', [{ name: 'raw', image: 'busybox' }]), 'scientist'),
  ).rejects.toThrow();
  await expect
    .poll(() => auditRecordsIn(readFileSync(join(driver.dataDir, 'logs/controller.log'), 'utf8')))
    .toContainEqual(
      expect.objectContaining({
        who: 'scientist',
        what: 'create Notebook',
        where: { project: suite.project, name: 'raw' },
        outcome: 'refused',
      }),
    );
});

test('the Content Security Policy allows no other origin and no inline code', async () => {
  const { headers } = await server.http('/', { as: null });
  expect(headers['content-security-policy']).toMatch(/default-src 'self';.*frame-ancestors 'none'/);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|\*/);
});

test('a body over the size limit gets a 413', async () => {
  expect((await server.api('POST', 'env-file', { text: 'x'.repeat(LIMITS.bodyBytes) })).status).toBe(413);
});

test('a user over the rate limit gets a 429, and other users are still served', async () => {
  const { token } = await driver.account(suite.project);
  const statuses = [];
  const flood = async () => {
    // Up to three times the limit, because the one-minute window may reset during the test.
    while (!statuses.includes(429) && statuses.length < 3 * LIMITS.requestsPerMinute)
      statuses.push((await server.api('GET', 'me', undefined, token)).status);
  };
  await Promise.all(Array.from({ length: 8 }, flood));
  expect(statuses.filter((status) => status === 200).length).toBeGreaterThanOrEqual(LIMITS.requestsPerMinute);
  expect(await server.api('GET', 'me', undefined, token)).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.any(String) },
  });
  expect((await server.api('GET', 'me')).status).toBe(200);
});
