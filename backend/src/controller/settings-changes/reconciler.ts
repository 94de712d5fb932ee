import type { Logger } from 'pino';
import { KEYS } from '../../domain/keys/keys';
import { SettingsKind, type SettingsSource } from '../../domain/settings';
import type { KubeClient } from '../../lib/kube/client';
import { keyOf, refOf } from '../../lib/kube/objects';
import { WorkQueue } from '../../lib/kube/work-queue';

/** Stores when the Settings changed, so that every process, and this one after a restart, uses the same times. */
export function recordSettingsChanges(client: KubeClient, settings: SettingsSource, log: Logger): WorkQueue {
  const queue = new WorkQueue(async (key) => {
    const { metadata } = settings.store.get(refOf(key)) ?? {};
    const text = JSON.stringify(settings.changes);
    if (metadata && metadata.annotations?.[KEYS.settingsChanges] !== text)
      await client.patch(SettingsKind, metadata, {
        metadata: {
          resourceVersion: metadata.resourceVersion,
          annotations: { [KEYS.settingsChanges]: text },
        },
      });
    return undefined;
  }, log);
  settings.store.onChange(({ metadata }) => queue.add(keyOf(metadata)));
  return queue;
}
