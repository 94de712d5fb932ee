import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { parse, parseAllDocuments } from 'yaml';
import { ImageStreams, type ImageStream } from '../../domain/catalog/image-stream';
import { KEYS, readAnnotation } from '../../domain/keys/keys';
import { SETTINGS_NAME, SettingsKind } from '../../domain/settings';
import type { KubeClient } from '../../lib/kube/client';
import type { KubeObject } from '../../lib/kube/objects';
import { ignoreStatus } from '../../lib/kube/transport';
import { WorkQueue } from '../../lib/kube/work-queue';

/** Creates the default settings and the starter catalog if absent. `kubectl apply` would overwrite admins' edits. */
export function seedDefaults(
  client: KubeClient,
  namespace: string,
  manifests: string,
  log: Logger,
): WorkQueue {
  const read = (file: string) => readFileSync(join(manifests, 'defaults', file), 'utf8');
  const here = <T extends KubeObject>(object: T): T => ({
    ...object,
    metadata: { ...object.metadata, namespace },
  });
  const queue = new WorkQueue(async (name) => {
    const settings =
      (await client.get(SettingsKind, { namespace, name })) ??
      (await client.create(SettingsKind, here(parse(read('settings.yaml')) as KubeObject)));
    const seeded = readAnnotation(settings, 'seeded') ?? [];
    for (const stream of parseAllDocuments(read('catalog.yaml')).map(
      (document) => document.toJS() as ImageStream,
    )) {
      if (seeded.includes(stream.metadata.name)) continue;
      await client.create(ImageStreams, here(stream)).catch(ignoreStatus(409));
      seeded.push(stream.metadata.name);
      await client.patch(SettingsKind, settings.metadata, {
        metadata: { annotations: { [KEYS.seeded]: seeded.join() } },
      });
    }
    return undefined;
  }, log);
  queue.add(SETTINGS_NAME);
  return queue;
}
