import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { parse } from 'yaml';
import {
  WebhookConfigurations,
  type WebhookConfiguration,
} from '../domain/installation/webhook-configuration';
import type { KubeClient } from '../lib/kube/client';
import { freePort, LOOPBACK } from './sockets';

/** Applies the real webhook manifest with a loopback URL in place of its Service, which nothing here could route to. */
export async function registerWebhook(client: KubeClient, manifests: string) {
  const port = await freePort();
  const origin = `https://${LOOPBACK}:${port}`;
  const configuration = parse(
    await readFile(join(manifests, 'base/webhook/configuration.yaml'), 'utf8'),
  ) as WebhookConfiguration;
  for (const webhook of configuration.webhooks) webhook.clientConfig = { url: `${origin}/validate` };
  await client.apply(WebhookConfigurations, configuration);

  /** Whether the webhook answers with a certificate that the API server trusts. */
  async function isReady(): Promise<boolean> {
    const caBundle =
      (await client.get(WebhookConfigurations, configuration.metadata))?.webhooks[0]?.clientConfig.caBundle ??
      '';
    const dispatcher = new Agent({ connect: { ca: Buffer.from(caBundle, 'base64') } });
    return request(`${origin}/readyz`, { dispatcher })
      .then(({ statusCode }) => statusCode === 200)
      .finally(() => dispatcher.destroy());
  }
  return { port, isReady };
}
