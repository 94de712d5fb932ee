import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { SLIPWAY_LABELS } from '../../domain/labels';
import type { KubeClient } from '../../lib/kube/client';
import { Secrets } from '../../lib/kube/kinds';
import { ignoreStatus } from '../../lib/kube/transport';
import { JwtCipher } from './jwt-cipher';

const SESSION_KEYS_SECRET = 'slipway-session-keys';

/** Reads the keys from Slipway's own Secret. The first replica that needs the Secret creates it. */
export async function readKeysSecret(client: KubeClient, namespace: string): Promise<string> {
  const metadata = { namespace, name: SESSION_KEYS_SECRET, labels: SLIPWAY_LABELS };
  for (;;) {
    const secret = await client.get(Secrets, metadata);
    if (secret) return Buffer.from(secret.data?.keys ?? '', 'base64').toString();
    await client
      .create(Secrets, { metadata, stringData: { keys: randomBytes(32).toString('hex') } })
      .catch(ignoreStatus(409));
  }
}

/** Returns a cipher that re-reads its keys at an interval, so that they can be rotated without a restart. */
export async function watchSessionKeys(
  read: () => Promise<string>,
  intervalMs: number,
  log: Logger,
): Promise<JwtCipher> {
  const cipher = new JwtCipher(await read());
  setInterval(() => {
    read()
      .then((keys) => cipher.useKeys(keys))
      .catch((error: unknown) =>
        log.warn({ cause: String(error) }, 'could not re-read the session keys; keeping the old ones'),
      );
  }, intervalMs).unref();
  return cipher;
}
