import { pino } from 'pino';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Store } from './store';
import { WorkQueue } from './work-queue';

const log = pino({ level: 'silent' });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a key never runs twice at once, and additions while it runs merge into one more run', async () => {
  const runs = [];
  const queue = new WorkQueue(async (key) => {
    runs.push(`+${key}`);
    await sleep(10);
    runs.push(`-${key}`);
  }, log);
  queue.add('a');
  queue.add('a');
  await vi.advanceTimersByTimeAsync(50);
  expect(runs).toEqual([]);
  queue.start();
  for (const key of ['a', 'a', 'b']) queue.add(key);
  await vi.runAllTimersAsync();
  expect(runs).toEqual(['+a', '+b', '-a', '+a', '-b', '-a']);
});

test('failures back off, and do not hold up other keys', async () => {
  const times = { bad: [], good: [] };
  const queue = new WorkQueue(
    async (key) => {
      times[key].push(Date.now());
      if (key === 'bad') throw new Error('no');
    },
    log,
    1,
  );
  queue.start();
  queue.add('bad');
  queue.add('good');
  await vi.advanceTimersByTimeAsync(120_000);
  await queue.stop();
  expect(times.good).toHaveLength(1);
  expect(times.bad.length).toBeLessThan(20);
  expect(times.bad.at(-1) - times.bad.at(-2)).toBeGreaterThanOrEqual(15_000);
});

test('a reconcile can ask to run again', async () => {
  let runs = 0;
  const queue = new WorkQueue(async () => (++runs < 3 ? 1000 : undefined), log);
  queue.start();
  queue.add('a');
  await vi.runAllTimersAsync();
  expect(runs).toBe(3);
});

test('an index follows changes, and a new object with the same name counts as a delete and an add', () => {
  const store = new Store();
  const byColor = store.index(({ color }) => color);
  const changes = [];
  store.onChange(({ metadata }, { deleted }) => changes.push([metadata.uid, deleted]));
  store.put({ metadata: { name: 'a', uid: '1', resourceVersion: '1' }, color: 'red' });
  store.put({ metadata: { name: 'a', uid: '2', resourceVersion: '2' }, color: 'blue' });
  expect([byColor('red').length, byColor('blue').length]).toEqual([0, 1]);
  expect(changes).toEqual([
    ['1', false],
    ['1', true],
    ['2', false],
  ]);
});
