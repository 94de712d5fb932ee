// Finding and changing the catalog's ImageStreams.
import type { Catalog } from '../../../domain/catalog/catalog';
import { ImageStreams, specTag, type ImageStream } from '../../../domain/catalog/image-stream';
import { readStream } from '../../../domain/catalog/read-stream';
import type { KubeClient } from '../../../lib/kube/client';
import { update } from '../../../lib/kube/update';
import { Problem } from '../../http/problem';

export function findStream(catalog: Catalog, name: string): ImageStream {
  const stream = catalog.streams.get({ namespace: catalog.namespace, name });
  if (!stream) throw new Problem(404, `The catalog has no image named “${name}”.`);
  return stream;
}

export function findTag(stream: ImageStream, name: string) {
  const [spec, read] = [specTag(stream, name), readStream(stream).tags.find((tag) => tag.name === name)];
  if (!spec || !read) throw new Problem(404, `The image ${stream.metadata.name} has no tag “${name}”.`);
  return { spec, read };
}

export const changeStream = (
  client: KubeClient,
  catalog: Catalog,
  stream: ImageStream,
  edit: (draft: ImageStream) => void,
) => update(client, ImageStreams, catalog.streams, stream, edit);
