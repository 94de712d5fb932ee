import { createHash } from 'node:crypto';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { LRUCache } from 'lru-cache';
import type { User } from './user';

export interface Sealed {
  user: User;
  /** Seconds since the epoch. */
  exp: number;
}

/**
 * Encrypted, expiring statements about a user: cookies and hand-off tickets. One sealed for an audience opens
 * for no other, and any replica with the same key can open it.
 */
export class Sealer {
  private readonly key: Uint8Array;
  private readonly opened = new LRUCache<string, Sealed>({ max: 10_000 });

  constructor(secret: string) {
    if (secret.length < 32) throw new Error('The session key must have at least 32 characters.');
    this.key = createHash('sha256').update(secret).digest();
  }

  seal(audience: string, content: Sealed): Promise<string> {
    return new EncryptJWT({ ...content })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .setAudience(audience)
      .encrypt(this.key);
  }

  /** Undefined if the text is forged, expired or meant for another audience. */
  async open<T extends Sealed>(audience: string, text: string | undefined): Promise<T | undefined> {
    if (!text) return undefined;
    const key = `${audience} ${text}`;
    let content = this.opened.get(key);
    if (!content) {
      content = (await jwtDecrypt<Sealed>(text, this.key, { audience }).catch(() => undefined))?.payload;
      if (content) this.opened.set(key, content);
    }
    return content && content.exp > secondsFromNow(0) ? (content as T) : undefined;
  }
}

export const secondsFromNow = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;
