import type { Logger } from 'pino';
import { Catalog } from '../catalog/catalog';
import { ImageStreams } from '../catalog/image-stream';
import type { KubeClient } from '../kube/client';
import { Claims } from '../kube/kinds';
import { WatchCache } from '../kube/watch-cache';
import { detectPlatform } from '../platform/detect-platform';
import { watchProjects } from '../projects/projects';
import { SettingsSource } from '../settings/settings';
import { tensorboardKind } from '../tensorboards/viewer';
import { workbenchKind } from '../workbenches/notebook';
import { VolumeHolders } from '../workloads/volume-holders';
import { WorkloadStores } from '../workloads/workload-stores';

/** What the server and the controller both start from. `namespace` is Slipway's own, and holds the catalog. */
export async function watchCluster(client: KubeClient, namespace: string, log: Logger) {
  const platform = await detectPlatform(client);
  const cache = new WatchCache(client, log);
  const projects = watchProjects(cache, namespace);
  const settings = new SettingsSource(client, cache, namespace);
  const catalog = new Catalog(namespace, cache.watch(ImageStreams), projects, settings);
  const claims = cache.watch(Claims);
  const notebooks = new WorkloadStores(cache, workbenchKind);
  const viewers = new WorkloadStores(cache, tensorboardKind);
  const holders = new VolumeHolders(claims, [notebooks, viewers]);
  return { client, platform, cache, projects, settings, catalog, claims, notebooks, viewers, holders };
}
export type Cluster = Awaited<ReturnType<typeof watchCluster>>;
