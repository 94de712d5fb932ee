import type { Logger } from 'pino';
import { backOffMs } from './back-off';
import { hasStatus } from './transport';

/** Must be safe to repeat. It may return the milliseconds after which to run again. */
export type Reconcile = (key: string) => Promise<number | undefined>;

/**
 * Runs `reconcile` for each added key. A key never runs twice at once, additions while it waits are merged,
 * one that arrives while it runs makes it run again, and a failure is retried with back-off.
 */
export class WorkQueue {
  private readonly waiting = new Set<string>();
  private readonly running = new Map<string, Promise<void>>();
  private readonly failures = new Map<string, number>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private active = false;
  /** Called after each reconcile, for metrics. */
  onDone?: (ms: number, failed: boolean) => void;

  constructor(
    private readonly reconcile: Reconcile,
    private readonly log: Logger,
    private readonly concurrency = 8,
  ) {}

  get depth(): number {
    return this.waiting.size;
  }

  add(key: string): void {
    this.waiting.add(key);
    // Deferred, so that all listeners of one change have run before the work begins.
    queueMicrotask(() => {
      this.fill();
    });
  }

  /** Nothing runs before this call, so that no reconcile sees a half-filled cache. */
  start(): void {
    this.active = true;
    this.fill();
  }

  /** Waits for running reconciles. Keys that are added meanwhile are kept for the next `start`. */
  async stop(): Promise<void> {
    this.active = false;
    await Promise.all(this.running.values());
  }

  private fill(): void {
    for (const key of this.waiting) {
      if (!this.active || this.running.size >= this.concurrency) return;
      if (this.running.has(key)) continue;
      this.waiting.delete(key);
      const done = this.run(key).finally(() => {
        this.running.delete(key);
        this.fill();
      });
      this.running.set(key, done);
    }
  }

  private async run(key: string): Promise<void> {
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
    let delay: number | undefined;
    const began = performance.now();
    try {
      delay = await this.reconcile(key);
      this.failures.delete(key);
    } catch (error) {
      const failures = (this.failures.get(key) ?? 0) + 1;
      this.failures.set(key, failures);
      delay = backOffMs(failures, 100, 30_000);
      this.log[hasStatus(error, 409) ? 'debug' : 'warn']({ key, failures, err: error }, 'reconcile failed');
    }
    this.onDone?.(performance.now() - began, this.failures.has(key));
    if (delay === undefined) return;
    this.timers.set(key, setTimeout(() => this.add(key), Math.min(delay, 2 ** 31 - 1)).unref());
  }
}
