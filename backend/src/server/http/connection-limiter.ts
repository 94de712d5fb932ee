import { finished, type Readable, type Writable } from 'node:stream';
import { Problem } from './problem';

/** Limits how many long-lived connections of one sort each user has open. */
export class ConnectionLimiter {
  private readonly openByUser = new Map<string, number>();

  constructor(
    private readonly max: number,
    private readonly noun: string,
  ) {}

  /** Counts the connection until it ends. Throws a 429 if the user is at the limit. */
  acquire(username: string, connection: Readable | Writable): void {
    const count = this.openByUser.get(username) ?? 0;
    if (count >= this.max)
      throw new Problem(429, `One user may have ${this.max} ${this.noun} open. Close some, and try again.`);
    this.openByUser.set(username, count + 1);
    finished(connection, () => {
      const left = (this.openByUser.get(username) ?? 1) - 1;
      if (left > 0) this.openByUser.set(username, left);
      else this.openByUser.delete(username);
    });
  }
}
