import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import type { KubeClient } from './client';
import type { Kind } from './kinds';
import { listAndWatch, type WatchOptions, type WatchTiming } from './list-and-watch';
import type { KubeObject } from './objects';
import { Store } from './store';

const DEFAULT_TIMING: WatchTiming = {
  pageSize: 500,
  watchSeconds: 30,
  idleMs: 40_000,
  minBackOffMs: 200,
  maxBackOffMs: 10_000,
};

/** All that one process watches, and whether it can be trusted. */
export class WatchCache {
  private readonly stopped = new AbortController();
  private readonly firstLists: Promise<void>[] = [];
  private readonly lagging = new Set<object>();
  private readonly healthListeners: ((stale: boolean) => void)[] = [];

  constructor(
    private readonly client: KubeClient,
    private readonly log: Logger,
    private readonly timing: Partial<WatchTiming> = {},
  ) {
    setMaxListeners(0, this.stopped.signal);
  }

  /** Starts a watch. Its store stays empty until a later turn of the event loop. */
  watch<T extends KubeObject>(kind: Kind<T>, options: WatchOptions<T> = {}): Store<T> {
    const store = new Store<T>();
    this.lagging.add(store);
    this.firstLists.push(
      new Promise((listed) => {
        const report = (live: boolean) => {
          this.setLive(store, live);
          if (live) listed();
        };
        const timing = { ...DEFAULT_TIMING, ...this.timing };
        void listAndWatch({
          client: this.client,
          log: this.log,
          signal: this.stopped.signal,
          kind,
          store,
          options,
          timing,
          report,
        });
      }),
    );
    return store;
  }

  /** Resolves once every store has been filled. */
  async synced(): Promise<void> {
    await Promise.all(this.firstLists);
  }

  /** True while any store may be behind the cluster. */
  get stale(): boolean {
    return this.lagging.size > 0;
  }

  onHealth(listener: (stale: boolean) => void): void {
    this.healthListeners.push(listener);
  }

  stop(): void {
    this.stopped.abort();
  }

  private setLive(store: object, live: boolean): void {
    const before = this.stale;
    if (live) this.lagging.delete(store);
    else this.lagging.add(store);
    if (this.stale !== before) for (const listener of this.healthListeners) listener(this.stale);
  }
}
