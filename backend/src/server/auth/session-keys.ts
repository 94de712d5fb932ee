import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import type { KubeClient } from '../../lib/kube/client';
import { Secrets } from '../../lib/kube/kinds';
import { OWN_LABELS } from '../../domain/labels';
import { ignoreStatus } from '../../lib/kube/transport';
import { Sealer } from './sealer';

const SECRET_NAME = 'slipway-session-keys';
const REREAD_MS = 10_000;

/** The keys in Slipway's own Secret, which the first replica to need it makes. */
export async function keysInSecret(client: KubeClient, namespace: string): Promise<string> {
  const metadata = { namespace, name: SECRET_NAME, labels: OWN_LABELS };
  for (;;) {
    const secret = await client.get(Secrets, metadata);
    if (secret) return Buffer.from(secret.data?.keys ?? '', 'base64').toString();
    await client
      .create(Secrets, { metadata, stringData: { keys: randomBytes(32).toString('hex') } })
      .catch(ignoreStatus(409));
  }
}

/** A sealer that follows its keys, so that they can be rotated without a restart. */
export async function followKeys(read: () => Promise<string>, log: Logger): Promise<Sealer> {
  const sealer = new Sealer(await read());
  setInterval(() => {
    read()
      .then((keys) => sealer.useKeys(keys))
      .catch((error: unknown) => log.warn({ cause: String(error) }, 'the session keys stay as they were'));
  }, REREAD_MS).unref();
  return sealer;
}
