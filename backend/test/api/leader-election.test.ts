// Leader election, in this process, on a real Lease.
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LeaderElector } from '../../src/lib/kube/leader-elector';
import { breakableClient } from '../support/breakable-client';
import { unique, until } from '../support/driver';
import { driver } from '../support/suite';

const HOUR_MS = 3_600_000;
/** With these, no Lease expires during a test, however slow the machine is. */
const TIMING = { leaseDurationMs: 10 * HOUR_MS, leaseRenewDeadlineMs: 9 * HOUR_MS, leaseRetryMs: 20 };

function newElection(timing) {
  const lease = { namespace: 'default', name: unique('election') };
  const events = [];
  onTestFinished(() => driver.kube.delete('lease', lease.namespace, lease.name));
  return {
    events,
    holder: async () => (await driver.get('lease', lease.namespace, lease.name)).spec.holderIdentity,
    async join(name) {
      const connection = await breakableClient(driver, onTestFinished);
      const elector = new LeaderElector(connection.client, lease, name, pino({ level: 'silent' }), {
        ...TIMING,
        ...timing,
      });
      elector.start((leading) => events.push(`${name} ${leading ? 'leads' : 'steps down'}`));
      // Stopping hands the Lease back, which fails for a replica that the test has disconnected.
      onTestFinished(() => elector.stop(async () => undefined).catch(() => undefined));
      const reads = () => connection.calls.filter(({ method }) => method === 'GET').length;
      /** Resolves once an attempt to take or renew the Lease has begun and ended. */
      const nextAttempt = (before = reads()) => until(() => reads() >= before + 2);
      return { ...connection, name, elector, nextAttempt };
    },
  };
}

/** Stops the clock by which replicas measure a Lease's age, and returns the function that moves it on by hours. */
function stopClock() {
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  return (hours) => (now += hours * HOUR_MS);
}

test('one replica leads at a time, and hands the Lease over only when its work is finished', async () => {
  const { events, holder, join } = newElection();
  const waiting = new Set(await Promise.all(['a', 'b', 'c'].map(join)));
  const expected = [];
  while (waiting.size > 0) {
    const leader = await until(() => [...waiting].find(({ elector }) => elector.leading));
    waiting.delete(leader);
    await leader.elector.stop(async () => {
      await Promise.all([...waiting].map(({ nextAttempt }) => nextAttempt()));
      expect(await holder()).toBe(leader.name);
      events.push(`${leader.name} finishes`);
    });
    expect(await holder()).not.toBe(leader.name);
    expected.push(`${leader.name} leads`, `${leader.name} finishes`);
  }
  // A renewal that is under way at the stop also reports a step down.
  expect(events.filter((event) => !event.endsWith('steps down'))).toEqual(expected);
});

test('a follower that stops leaves the Lease with the leader', async () => {
  const { events, holder, join } = newElection();
  await (await join('a')).nextAttempt();
  const follower = await join('b');
  await follower.nextAttempt();
  await follower.elector.stop(async () => undefined);
  expect([await holder(), events]).toEqual(['a', ['a leads']]);
});

test('a Lease is taken over once it has gone unrenewed for its duration, and not before', async () => {
  const passHours = stopClock();
  const { events, holder, join } = newElection();
  const leader = await join('a');
  await leader.nextAttempt();
  const follower = await join('b');
  for (let round = 0; round < 3; round++) {
    await leader.nextAttempt();
    await follower.nextAttempt();
    passHours(4);
  }
  await leader.nextAttempt();
  await follower.nextAttempt();
  expect(events, 'after 12 hours of renewals').toEqual(['a leads']);

  leader.disconnect();
  await leader.nextAttempt();
  await follower.nextAttempt();
  passHours(9);
  await follower.nextAttempt();
  expect(events, 'after 9 hours without one').toEqual(['a leads']);
  await until(() => follower.elector.leading || void passHours(2));
  expect(await holder()).toBe('b');

  leader.reconnect();
  await until(() => !leader.elector.leading);
  expect(await holder()).toBe('b');
});

test.each(['disconnect', 'mute'])(
  'a leader that cannot renew (%s) steps down, and leads again once it can',
  async (fault) => {
    const { events, join } = newElection({ leaseRenewDeadlineMs: 400 });
    const leader = await join('a');
    await until(() => leader.elector.leading);
    leader[fault]();
    await expect.poll(() => events.at(-1)).toBe('a steps down');
    leader.dropConnections();
    leader.reconnect();
    await expect.poll(() => events.at(-1)).toBe('a leads');
  },
);
