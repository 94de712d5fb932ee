import { LRUCache } from 'lru-cache';

interface Entry<T> {
  answer: Promise<T>;
  askedAt: number;
  lifeMs: number;
  renewing?: boolean;
}

/** How often an open stream or socket is checked again. With `YES_MS`, it bounds how long removed access can last. */
export const RECHECK_MS = 4000;
const YES_MS = 9000;
/** Shorter, so that a newly granted role works almost at once. */
const NO_MS = 2000;

/**
 * Remembers the API server's answers for a few seconds, counted from the question. Equal questions in flight are
 * asked once, and a yes that is in use is renewed before it ends, so that steady traffic never waits.
 */
export class Answers<T> {
  private readonly entries = new LRUCache<string, Entry<T>>({ max: 50_000 });

  /** With `mostlyNo`, a no is kept as long as a yes. */
  get(key: string, ask: () => Promise<T>, mostlyNo = false): Promise<T> {
    const entry = this.entries.get(key);
    const age = entry ? performance.now() - entry.askedAt : Infinity;
    if (!entry || age >= entry.lifeMs) {
      const fresh = this.ask(ask, mostlyNo);
      this.entries.set(key, fresh);
      return fresh.answer;
    }
    // At random moments, so that those who came together do not renew together.
    if (!entry.renewing && age > YES_MS * (0.6 + Math.random() * 0.3)) {
      entry.renewing = true;
      const next = this.ask(ask, mostlyNo);
      next.answer.then(
        () => this.entries.peek(key) === entry && this.entries.set(key, next),
        () => undefined,
      );
    }
    return entry.answer;
  }

  private ask(ask: () => Promise<T>, mostlyNo: boolean): Entry<T> {
    const entry = { askedAt: performance.now(), answer: ask(), lifeMs: YES_MS };
    entry.answer.then(
      (answer) => (entry.lifeMs = answer || mostlyNo ? YES_MS : NO_MS),
      () => (entry.lifeMs = 0),
    );
    return entry;
  }
}
