import type { Logger } from 'pino';
import {
  MutatingConfigurations,
  WEBHOOK_NAME,
  WebhookConfigurations,
} from '../../domain/installation/webhook-configuration';
import type { Cluster } from '../../domain/watch-cluster';
import { WorkQueue } from '../../lib/kube/work-queue';
import { ensureWebhookCerts } from './certificates';
import { buildWebhook } from './webhook';

const CERT_RENEWAL_INTERVAL_MS = 3_600_000;

/** Serves the admission webhook once the caches are filled, and returns the function that stops it. */
export async function runWebhook(
  { client, cache, namespace, catalog, settings, kinds }: Cluster,
  address: { host: string; port: number },
  log: Logger,
) {
  const app = buildWebhook({
    kinds,
    catalog,
    settings,
    serverCert: await ensureWebhookCerts(client, namespace),
    log,
  });
  const renewal = new WorkQueue(async () => {
    app.server.setSecureContext(await ensureWebhookCerts(client, namespace));
    return CERT_RENEWAL_INTERVAL_MS;
  }, log);
  // Applying the manifests again can wipe the bundle, and another replica can renew it.
  for (const kind of [WebhookConfigurations, MutatingConfigurations])
    cache
      .watch(kind, { fieldSelector: `metadata.name=${WEBHOOK_NAME}` })
      .onChange(() => renewal.add(WEBHOOK_NAME));
  await cache.synced();
  renewal.start();
  await app.listen(address);
  return () => Promise.all([renewal.stop(), app.close()]);
}
