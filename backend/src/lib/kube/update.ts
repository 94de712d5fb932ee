import { setTimeout } from 'node:timers/promises';
import { backOffMs } from './back-off';
import type { KubeClient } from './client';
import type { Kind } from './kinds';
import type { KubeObject } from './objects';
import type { Store } from './store';
import { hasStatus, KubeError } from './transport';

const RETRY_FOR_MS = 20_000;

/**
 * Applies `change` to a copy of the object and saves it. After a conflict, `change` is applied again to the newer
 * object, so other writers' fields survive. Returns once the store shows the write.
 */
export async function update<T extends KubeObject>(
  client: KubeClient,
  kind: Kind<T>,
  store: Store<T>,
  first: T,
  change: (draft: T) => void | Promise<void>,
): Promise<T> {
  const giveUpAt = Date.now() + RETRY_FOR_MS;
  for (let current = first, attempt = 1; ; attempt++) {
    const draft = structuredClone(current);
    await change(draft);
    try {
      const saved = await client.replace(kind, draft);
      await store.waitForCache(saved);
      return saved;
    } catch (error) {
      if (!hasStatus(error, 409) || Date.now() > giveUpAt) throw error;
      // The random wait spreads out writers that keep colliding.
      if (attempt > 1) await setTimeout(backOffMs(attempt - 1, 10, 1000));
      const latest = await client.get(kind, first.metadata);
      if (!latest || latest.metadata.uid !== first.metadata.uid)
        throw new KubeError({ code: 404, message: `${first.metadata.name} has been deleted.` });
      current = latest;
    }
  }
}
