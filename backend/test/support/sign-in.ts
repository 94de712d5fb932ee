import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { startReplica } from './replica';
import { driver } from './suite';
import { SHORT_TIMINGS } from './timings';

export const newKey = () => randomBytes(24).toString('hex');
export const me = (server, headers) => server.http('/api/v1/me', { as: null, headers });

/** Another server with these flags, which is stopped when the test ends. */
export async function replica(flags, options) {
  const started = await startReplica(
    driver,
    { 'sign-in': 'token', timings: JSON.stringify(SHORT_TIMINGS), ...flags },
    options,
  );
  onTestFinished(() => started.stop());
  return started;
}
