import { createHash } from 'node:crypto';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { LRUCache } from 'lru-cache';

interface Expiring {
  /** Seconds since the epoch. */
  exp: number;
}

const MIN_KEY_LENGTH = 32;

/**
 * Encrypts and decrypts the expiring JWTs in cookies and hand-off tickets. A JWT is valid only for its audience, and
 * any replica with the same key can decrypt it.
 */
export class JwtCipher {
  private text = '';
  private keys: Uint8Array[] = [];
  private readonly decrypted = new LRUCache<string, { audience: string; content: Expiring }>({ max: 10_000 });

  constructor(keys: string) {
    this.useKeys(keys);
  }

  /**
   * Takes one key per line. The first key encrypts, and all keys decrypt. Invalid text throws, and the old keys stay.
   */
  useKeys(text: string): void {
    if (text && text === this.text) return;
    const lines = text.split(/[\r\n]/).map((line) => line.trim());
    const short = lines.findIndex((line) => line && line.length < MIN_KEY_LENGTH);
    if (short >= 0 || !lines.some(Boolean))
      throw new Error(
        `Each session key must be on a line of its own, and have at least ${MIN_KEY_LENGTH} characters.`,
      );
    this.keys = lines.filter(Boolean).map((line) => createHash('sha256').update(line).digest());
    this.text = text;
    this.decrypted.clear();
  }

  encrypt(audience: string, content: Expiring): Promise<string> {
    return new EncryptJWT({ ...content })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', zip: 'DEF' })
      .setAudience(audience)
      .encrypt(this.keys[0] ?? new Uint8Array());
  }

  /** Undefined if the text is forged, expired or meant for another audience. */
  async decrypt<T extends Expiring>(audience: string, text: string | undefined): Promise<T | undefined> {
    if (!text) return undefined;
    const known = this.decrypted.get(text) ?? (await this.decryptUncached(audience, text));
    return known?.audience === audience && known.content.exp > secondsFromNow(0)
      ? (known.content as T)
      : undefined;
  }

  private async decryptUncached(audience: string, text: string) {
    const { keys } = this;
    const result = await Promise.any(keys.map((key) => jwtDecrypt<Expiring>(text, key, { audience }))).catch(
      () => undefined,
    );
    const known = result && { audience, content: result.payload };
    if (keys === this.keys) this.decrypted.set(text, known);
    return known;
  }
}

export const secondsFromNow = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;
