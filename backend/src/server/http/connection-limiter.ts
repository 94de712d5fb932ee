import { finished, type Readable, type Writable } from 'node:stream';
import { Problem } from './problem';

/** Limits how many long-lived connections of one sort each user has open. */
export class Seats {
  private readonly taken = new Map<string, number>();

  constructor(
    private readonly most: number,
    private readonly what: string,
  ) {}

  /** Holds a seat until the connection ends, or throws a 429. */
  take(username: string, connection: Readable | Writable): void {
    const count = this.taken.get(username) ?? 0;
    if (count >= this.most)
      throw new Problem(429, `One user may have ${this.most} ${this.what} open. Close some, and try again.`);
    this.taken.set(username, count + 1);
    finished(connection, () => {
      const left = (this.taken.get(username) ?? 1) - 1;
      if (left > 0) this.taken.set(username, left);
      else this.taken.delete(username);
    });
  }
}
