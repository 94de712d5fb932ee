import { namespaceOf, type KubeObject } from '../kube/objects';
import type { Store } from '../kube/store';
import type { Settings } from '../settings/settings';
import type { ImageStream, TagRef } from './image-stream';
import { naturally, readStream, type CatalogImage, type CatalogTag } from './read-stream';
import { resolveTag } from './resolve';

/** Everything that a decision about an image depends on, read from the watch cache. */
export class Catalog {
  private readonly read = new WeakMap<ImageStream, CatalogImage>();
  private readonly streamsIn: (namespace: string) => ImageStream[];

  constructor(
    readonly namespace: string,
    readonly streams: Store<ImageStream>,
    private readonly projects: Store<KubeObject>,
    private readonly source: { current: Settings; store: Pick<Store<KubeObject>, 'onChange'> },
  ) {
    this.streamsIn = streams.index(namespaceOf);
  }

  get settings(): Settings {
    return this.source.current;
  }

  isProject(name: string): boolean {
    return this.projects.get({ name }) !== undefined;
  }

  image(namespace: string, name: string): CatalogImage | undefined {
    const stream = this.streams.get({ namespace, name });
    return stream && this.understand(stream);
  }

  tag({ namespace, stream, tag }: TagRef): CatalogTag | undefined {
    return this.image(namespace, stream)?.tags.find(({ name }) => name === tag);
  }

  /** Best first. */
  imagesIn(namespace: string): CatalogImage[] {
    return this.streamsIn(namespace)
      .map((stream) => this.understand(stream))
      .sort(
        (a, b) => a.order - b.order || naturally(a.displayName, b.displayName) || naturally(a.name, b.name),
      );
  }

  /** The tag's pull spec, whether or not it is offered. */
  resolve({ namespace, stream, tag }: TagRef): string | undefined {
    return resolveTag(this.streams.get({ namespace, name: stream }), tag);
  }

  /** Calls back when a stream or the settings change. */
  onChange(listener: () => void): void {
    this.streams.onChange(listener);
    this.source.store.onChange(listener);
  }

  private understand(stream: ImageStream): CatalogImage {
    const image = this.read.get(stream) ?? readStream(stream);
    this.read.set(stream, image);
    return image;
  }
}
