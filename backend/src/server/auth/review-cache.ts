import { LRUCache } from 'lru-cache';

interface Entry<T> {
  result: Promise<T>;
  requestedAt: number;
  ttlMs: number;
  renewing?: boolean;
}

/** How often an open stream or socket is checked again. With `YES_MS`, it bounds how long removed access can last. */
export const ACCESS_RECHECK_MS = 4000;
const YES_MS = 9000;
/** Shorter, so that a newly granted role works almost at once. */
const NO_MS = 2000;

/**
 * Remembers the API server's answers for a few seconds, counted from the question. Equal questions in flight are
 * asked once, and a yes that is in use is renewed before it ends, so that steady traffic never waits.
 */
export class ReviewCache<T> {
  private readonly entries = new LRUCache<string, Entry<T>>({ max: 50_000 });

  /** With `cacheDenialsLonger`, a no is kept as long as a yes. */
  get(key: string, review: () => Promise<T>, cacheDenialsLonger = false): Promise<T> {
    const entry = this.entries.get(key);
    const age = entry ? performance.now() - entry.requestedAt : Infinity;
    if (!entry || age >= entry.ttlMs) {
      const fresh = this.review(review, cacheDenialsLonger);
      this.entries.set(key, fresh);
      return fresh.result;
    }
    // At random moments, so that those who came together do not renew together.
    if (!entry.renewing && age > YES_MS * (0.6 + Math.random() * 0.3)) {
      entry.renewing = true;
      const next = this.review(review, cacheDenialsLonger);
      next.result.then(
        () => this.entries.peek(key) === entry && this.entries.set(key, next),
        () => undefined,
      );
    }
    return entry.result;
  }

  private review(review: () => Promise<T>, cacheDenialsLonger: boolean): Entry<T> {
    const entry = { requestedAt: performance.now(), result: review(), ttlMs: YES_MS };
    entry.result.then(
      (result) => (entry.ttlMs = result || cacheDenialsLonger ? YES_MS : NO_MS),
      () => (entry.ttlMs = 0),
    );
    return entry;
  }
}
