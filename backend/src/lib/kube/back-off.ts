import { setTimeout } from 'node:timers/promises';

/** Doubles with each failure up to a ceiling. Half of it is random, so that replicas do not retry in step. */
export function backOffMs(failures: number, baseMs: number, maxMs: number): number {
  const ceiling = Math.min(maxMs, baseMs * 2 ** Math.max(0, failures - 1));
  return ceiling / 2 + (Math.random() * ceiling) / 2;
}

/** Waits, and returns early instead of throwing when the signal aborts. */
export const sleep = (ms: number, signal: AbortSignal): Promise<void> =>
  setTimeout(ms, undefined, { signal }).catch(() => undefined);
