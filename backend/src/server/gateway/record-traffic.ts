import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { KEYS } from '../../domain/keys/keys';
import type { SettingsSource } from '../../domain/settings';
import { tensorboardKind, Viewers } from '../../domain/tensorboards/viewer';
import { recordedActivity, recordingIntervalMs } from '../../domain/workloads/idle';
import type { KubeClient } from '../../lib/kube/client';
import type { KubeObject } from '../../lib/kube/objects';

/**
 * Returns a function for the gateway to call on each request to a TensorBoard. It writes once per recording interval.
 */
export function trafficRecorder(client: KubeClient, settings: SettingsSource, log: Logger) {
  const written = new LRUCache<string, number>({ max: 10_000 });
  return (viewer: KubeObject): void => {
    const { uid = '' } = viewer.metadata;
    const interval = recordingIntervalMs(tensorboardKind.idleLimitMs(viewer, settings.current) || Infinity);
    if (Date.now() - Math.max(written.get(uid) ?? 0, recordedActivity(viewer, Date.now()) ?? 0) < interval)
      return;
    written.set(uid, Date.now());
    client
      .patch(Viewers, viewer.metadata, {
        metadata: { annotations: { [KEYS.lastActivity]: new Date().toISOString() } },
      })
      .catch((error: unknown) => {
        log.warn({ err: error }, 'could not record the use of a TensorBoard');
      });
  };
}
