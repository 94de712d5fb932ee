import { LRUCache } from 'lru-cache';
import type { Timings } from '../../domain/timings';

interface Entry<T> {
  result: Promise<T>;
  requestedAt: number;
  ttlMs: number;
  renewing?: boolean;
}

/**
 * Caches the results of TokenReviews and SubjectAccessReviews. Concurrent identical reviews are sent once, and an
 * allowed result that is in use is renewed before it expires, so that steady traffic never waits.
 */
export class ReviewCache<T> {
  private readonly entries = new LRUCache<string, Entry<T>>({ max: 50_000 });

  constructor(private readonly timings: Timings) {}

  /** If `cacheDenialsLonger` is set, denials are cached for `accessAllowedMs` (9 s), not `accessDeniedMs` (2 s). */
  get(key: string, review: () => Promise<T>, cacheDenialsLonger = false): Promise<T> {
    const entry = this.entries.get(key);
    const age = entry ? performance.now() - entry.requestedAt : Infinity;
    if (!entry || age >= entry.ttlMs) {
      const fresh = this.review(review, cacheDenialsLonger);
      this.entries.set(key, fresh);
      return fresh.result;
    }
    // Renew at a random age, so that entries that were cached together are not all renewed together.
    if (!entry.renewing && age > this.timings.accessAllowedMs * (0.6 + Math.random() * 0.3)) {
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
    const { accessAllowedMs, accessDeniedMs } = this.timings;
    const entry = { requestedAt: performance.now(), result: review(), ttlMs: accessAllowedMs };
    entry.result.then(
      (result) => (entry.ttlMs = result || cacheDenialsLonger ? accessAllowedMs : accessDeniedMs),
      () => (entry.ttlMs = 0),
    );
    return entry;
  }
}
