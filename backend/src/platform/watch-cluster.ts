import type { Logger } from 'pino';
import { Catalog } from '../catalog/catalog';
import { ImageStreams } from '../catalog/image-stream';
import type { KubeClient } from '../kube/client';
import { WatchCache } from '../kube/watch-cache';
import { watchProjects } from '../projects/projects';
import { SettingsSource } from '../settings/settings';
import { detectPlatform } from './detect-platform';

/** What the server and the controller both start from. `namespace` is Slipway's own, and holds the catalog. */
export async function watchCluster(client: KubeClient, namespace: string, log: Logger) {
  const platform = await detectPlatform(client);
  const cache = new WatchCache(client, log);
  const projects = watchProjects(cache, namespace);
  const settings = new SettingsSource(cache, namespace);
  const catalog = new Catalog(namespace, cache.watch(ImageStreams), projects, settings);
  return { client, platform, cache, projects, settings, catalog };
}
export type Cluster = Awaited<ReturnType<typeof watchCluster>>;
