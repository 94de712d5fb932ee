import type { AddTag, AdminImage, EditImage, EditTag, ImportImage } from '@slipway/shared/api/admin-images';
import { deriveName } from '@slipway/shared/names';
import type { Catalog } from '../catalog/catalog';
import { ImageStreams, specTag, statusTag, type ImageStream } from '../catalog/image-stream';
import { observedGeneration } from '../catalog/import/history';
import { readStream } from '../catalog/read-stream';
import { assertUnchanged } from '../http/expected';
import { Problem } from '../http/problem';
import type { KubeClient } from '../kube/client';
import { ignoreStatus } from '../kube/transport';
import { update } from '../kube/update';
import type { WorkloadViews } from '../workloads/views';
import { checkNotice } from './check-notice';
import { describeImage, imageFieldsOf, tagFieldsOf } from './describe';
import { checkSource, keepCredentials, type Source } from './sources';
import { takeStock, type Subject } from './usage';
import { newTag, writeImageFields, writeTagFields } from './write-fields';

/** An admin's operations on the catalog. */
export class Curator {
  constructor(
    private readonly client: KubeClient,
    private readonly catalog: Catalog,
    private readonly workloads: WorkloadViews[],
  ) {}

  list(): AdminImage[] {
    const usersOf = takeStock(this.workloads, this.catalog);
    const images = this.catalog
      .imagesIn(this.catalog.namespace)
      .filter(({ purpose }) => purpose !== 'runtime');
    return images.map(({ name }) => describeImage(this.find(name), this.catalog, usersOf));
  }

  get(name: string): AdminImage {
    return describeImage(this.find(name), this.catalog, takeStock(this.workloads, this.catalog));
  }

  users(subject: Subject) {
    return takeStock(this.workloads, this.catalog)(subject);
  }

  async import(request: ImportImage): Promise<AdminImage> {
    const { client, catalog } = this;
    this.checkProjects(request.projects);
    requireVersion(request.purpose, request.version);
    const source = await checkSource(client, catalog, request);

    let created: ImageStream | undefined;
    for (const lost = new Set<string>(); !created;) {
      const name = deriveName(
        request.displayName,
        'image',
        (candidate) => lost.has(candidate) || !!catalog.image(catalog.namespace, candidate),
      );
      const draft = {
        metadata: { namespace: catalog.namespace, name, labels: { 'app.kubernetes.io/created-by': 'byon' } },
        spec: {},
      };
      writeImageFields(draft, { enabled: true, ...request });
      created = await client.create(ImageStreams, draft).catch(ignoreStatus(409));
      lost.add(name);
    }
    // The tag comes last, so that its first import finds the credentials, which belong to the stream.
    const stream = created;
    await this.writeTag(stream, request, source).catch(async (error: unknown) => {
      await client.delete(ImageStreams, stream);
      throw error;
    });
    return this.get(stream.metadata.name);
  }

  async edit(name: string, { expected, ...fields }: EditImage): Promise<AdminImage> {
    this.checkProjects(
      fields.projects?.filter((project) => !readStream(this.find(name)).projects.includes(project)),
    );
    await this.change(this.find(name), (draft) => {
      assertUnchanged(imageFieldsOf(readStream(draft)), expected);
      writeImageFields(draft, fields);
    });
    return this.get(name);
  }

  async addTag(name: string, request: AddTag): Promise<AdminImage> {
    requireVersion(readStream(this.find(name)).purpose, request.version);
    const source = await checkSource(this.client, this.catalog, request);
    await this.writeTag(this.find(name), request, source);
    return this.get(name);
  }

  async editTag(
    name: string,
    tagName: string,
    { expected, credentials, ...fields }: EditTag,
  ): Promise<AdminImage> {
    const { client, catalog } = this;
    const stream = this.find(name);
    const before = tagFieldsOf(stream, findTag(stream, tagName).read);
    if (fields.retirement)
      fields.retirement = checkNotice(
        catalog,
        fields.retirement,
        [{ namespace: catalog.namespace, stream: name, tag: tagName }],
        'retirement.',
      );
    if (fields.reference === before.reference) delete fields.reference;
    const moves = fields.reference !== undefined || credentials !== undefined;
    const source = moves
      ? await checkSource(client, catalog, { ...before, ...fields, credentials })
      : undefined;
    assertUnchanged(before, expected);
    if (source) await keepCredentials(client, stream, source);

    await this.change(stream, (draft) => {
      const { spec, read } = findTag(draft, tagName);
      assertUnchanged(tagFieldsOf(draft, read), expected);
      writeTagFields(draft, spec, { ...fields, reference: source?.reference });
      if (source) spec.generation = 0;
    });
    if (source) await this.imported(stream, tagName);
    if (fields.default) await this.takeDefault(name);
    return this.get(name);
  }

  async reimport(name: string, tagName: string): Promise<AdminImage> {
    const stream = this.find(name);
    await this.change(stream, (draft) => {
      findTag(draft, tagName).spec.generation = 0;
    });
    await this.imported(stream, tagName);
    return this.get(name);
  }

  /** Removes one tag, or without one the whole image. Running work is left alone, but cannot start again. */
  async remove(name: string, tag: string | undefined, force: boolean): Promise<void> {
    const stream = this.find(name);
    const affected = this.users({ image: name, tag })
      .filter(({ moved }) => !moved)
      .map((user) => `${user.project}/${user.name}`);
    if (affected.length > 0 && !force) {
      const more = affected.length > 20 ? ` and ${affected.length - 20} more` : '';
      throw new Problem(
        409,
        `It is in use by ${affected.slice(0, 20).join(', ')}${more}, which could not start again. Add ?force=true to delete it all the same.`,
      );
    }
    if (tag === undefined) {
      await this.client.delete(ImageStreams, stream);
      await this.catalog.streams.seenDeleted(stream);
      return;
    }
    await this.change(stream, (draft) => {
      const { spec } = findTag(draft, tag);
      draft.spec = { ...draft.spec, tags: draft.spec?.tags?.filter((other) => other !== spec) };
    });
  }

  private async writeTag(stream: ImageStream, request: AddTag, source: Source): Promise<void> {
    const name = request.tag ?? source.tag;
    const assertFree = (candidate: ImageStream) => {
      if (specTag(candidate, name))
        throw Problem.inField(
          409,
          'tag',
          `This image has a tag ${name} already. Name the new one differently.`,
        );
    };
    assertFree(stream);
    await keepCredentials(this.client, stream, source);
    await this.change(stream, (draft) => {
      assertFree(draft);
      const tag = newTag(name);
      draft.spec = { ...draft.spec, tags: [...(draft.spec?.tags ?? []), tag] };
      writeTagFields(draft, tag, { scheduled: true, ...request, reference: source.reference });
    });
    await this.imported(stream, name);
    if (request.default) await this.takeDefault(stream.metadata.name);
  }

  /** There is one default version of TensorBoard, across all images. */
  private async takeDefault(name: string): Promise<void> {
    const boards = this.catalog
      .imagesIn(this.catalog.namespace)
      .filter(({ purpose }) => purpose === 'tensorboard');
    if (!boards.some((image) => image.name === name)) return;
    for (const image of boards.filter((other) => other.name !== name)) {
      for (const tag of image.tags.filter((candidate) => candidate.default))
        await this.editTag(image.name, tag.name, { default: false });
    }
  }

  /** Gives the importer a few seconds, so that the answer usually shows the outcome. */
  private imported(before: ImageStream, tag: string): Promise<void> {
    const generation = observedGeneration(statusTag(before, tag));
    return this.catalog.streams.until(
      before.metadata,
      (stream) => !stream || observedGeneration(statusTag(stream, tag)) > generation,
    );
  }

  private checkProjects(projects: string[] = []): void {
    const unknown = projects.find((project) => !this.catalog.isProject(project));
    if (unknown !== undefined)
      throw Problem.inField(422, 'projects', `There is no project named “${unknown}”.`);
  }

  private change(stream: ImageStream, edit: (draft: ImageStream) => void) {
    return update(this.client, ImageStreams, this.catalog.streams, stream, edit);
  }

  private find(name: string): ImageStream {
    const stream = this.catalog.streams.get({ namespace: this.catalog.namespace, name });
    if (!stream) throw new Problem(404, `The catalog has no image named “${name}”.`);
    return stream;
  }
}

function findTag(stream: ImageStream, name: string) {
  const [spec, read] = [specTag(stream, name), readStream(stream).tags.find((tag) => tag.name === name)];
  if (!spec || !read) throw new Problem(404, `The image ${stream.metadata.name} has no tag “${name}”.`);
  return { spec, read };
}

function requireVersion(purpose: string | undefined, version: string | undefined): void {
  if (purpose === 'tensorboard' && !version)
    throw Problem.inField(422, 'version', 'Say which version of TensorBoard the image has, such as 2.20.');
}
