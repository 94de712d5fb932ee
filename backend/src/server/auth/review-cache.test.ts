import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DEFAULT_TIMINGS } from '../../domain/timings';
import { ReviewCache } from './review-cache';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

test('a yes never outlasts its cause by ten seconds, however often it is asked for', async () => {
  for (const gapMs of [1, 100, 3000, 8999]) {
    const answers = new ReviewCache(DEFAULT_TIMINGS);
    let [allowed, waited] = [true, 0];
    const can = () => answers.get('key', async () => allowed);
    await can();
    allowed = false;
    for (; await can(); waited += gapMs) vi.advanceTimersByTime(gapMs);
    expect(waited - gapMs).toBeLessThan(10_000);
  }
});

test('equal questions are asked once, and a failure is not remembered', async () => {
  const answers = new ReviewCache(DEFAULT_TIMINGS);
  const ask = vi.fn().mockRejectedValueOnce(new Error('down')).mockResolvedValue(true);
  await expect(answers.get('key', ask)).rejects.toThrow('down');
  expect(await Promise.all([answers.get('key', ask), answers.get('key', ask)])).toEqual([true, true]);
  expect(ask).toHaveBeenCalledTimes(2);
});
