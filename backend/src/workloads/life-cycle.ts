import type { Workload } from '@slipway/shared/api/workloads';
import { deriveName } from '@slipway/shared/names';
import type { User } from '../auth/user';
import type { Catalog } from '../catalog/catalog';
import { choose, type Choice } from '../catalog/choose';
import type { Offer } from '../catalog/policy';
import { Problem } from '../http/problem';
import type { KubeClient } from '../kube/client';
import { namespaceOf } from '../kube/objects';
import { hasStatus } from '../kube/transport';
import { admitImages } from './admit-images';
import { annotate } from './annotate';
import { annotatedTag } from './image-forms';
import { KEYS } from './keys';
import { stopAnnotations } from './stop';
import type { WorkloadViews } from './views';
import { isStopped, type Resource } from './workload-kind';

export interface Target {
  project: string;
  name: string;
}

const MAX_ATTEMPTS = 20;

/** The operations that workbenches and TensorBoards share. Each returns once the cache shows its write. */
export class LifeCycle<R extends Resource = Resource, V extends Workload = Workload> {
  constructor(
    readonly views: WorkloadViews<R, V>,
    private readonly client: KubeClient,
    private readonly catalog: Catalog,
  ) {}

  get kind() {
    return this.views.stores.kind;
  }

  view({ project, name }: Target): V {
    return this.views.get({ namespace: project, name }) ?? this.missing({ project, name });
  }

  find({ project, name }: Target): R {
    return this.views.stores.resources.get({ namespace: project, name }) ?? this.missing({ project, name });
  }

  /**
   * Runs `write` under the requested name, or under the first free one that the display name gives. `write` must
   * fail with a 409, having left nothing behind, if the name turns out to be taken.
   */
  async create(
    project: string,
    request: { name?: string; displayName: string },
    write: (name: string) => Promise<R>,
    isReserved: (name: string) => boolean = () => false,
  ): Promise<V> {
    const { resources } = this.views.stores;
    const lost = new Set<string>();
    const isTaken = (name: string) =>
      lost.has(name) || isReserved(name) || !!resources.get({ namespace: project, name });
    for (;;) {
      const name = request.name ?? deriveName(request.displayName, this.kind.noun.toLowerCase(), isTaken);
      try {
        await resources.seen(await write(name));
        return this.view({ project, name });
      } catch (error) {
        if (!hasStatus(error, 409) || error.reason !== 'AlreadyExists') throw error;
        if (request.name) {
          const holder = resources.get({ namespace: project, name })
            ? `another ${this.kind.noun} has it`
            : error.message;
          throw Problem.inField(409, 'name', `The name is taken: ${holder}.`);
        }
        lost.add(name);
      }
    }
  }

  /** Applies `change` to a copy and saves it whole or not at all. Fields that it does not touch survive. */
  async edit(target: Target, change: (draft: R) => void | Promise<void>): Promise<V> {
    let current = this.find(target);
    for (let attempt = 1; ; attempt++) {
      const draft = structuredClone(current);
      await change(draft);
      try {
        await this.views.stores.resources.seen(await this.client.replace(this.kind.resource, draft));
        return this.view(target);
      } catch (error) {
        if (!hasStatus(error, 409) || attempt === MAX_ATTEMPTS) throw error;
        current = (await this.client.get(this.kind.resource, current.metadata)) ?? this.missing(target);
      }
    }
  }

  /** The offer that an edit switches to. Undefined if it names none, or the one in use, which may be outdated. */
  newOffer(resource: R, { imageSelection, imageNamespace }: Partial<Choice>): Offer | undefined {
    if (imageSelection === undefined) {
      if (imageNamespace !== undefined)
        throw Problem.inField(400, 'imageSelection', 'Send it together with imageNamespace.');
      return undefined;
    }
    const current = annotatedTag(resource, this.catalog);
    const sameSource = (imageNamespace || this.catalog.namespace) === current?.namespace;
    if (sameSource && imageSelection.trim() === resource.metadata.annotations?.[KEYS.selection])
      return undefined;
    return choose(
      this.catalog,
      { project: namespaceOf(resource), purpose: this.kind.purpose, use: 'new' },
      { imageSelection, imageNamespace },
    );
  }

  /** Does nothing to a workload that is already up. */
  start(target: Target): Promise<V> {
    return this.edit(target, (draft) => {
      if (isStopped(draft)) this.requestStart(draft);
    });
  }

  restart(target: Target): Promise<V> {
    return this.edit(target, (draft) => this.requestStart(draft));
  }

  stop(target: Target, user: User): Promise<V> {
    return this.edit(target, (draft) => {
      if (!isStopped(draft))
        annotate(draft, stopAnnotations({ reason: 'Stopped', message: `Stopped by ${user.username}.` }));
    });
  }

  async delete(target: Target): Promise<void> {
    const resource = this.find(target);
    await this.client.delete(this.kind.resource, resource);
    await this.views.stores.resources.seenDeleted(resource);
  }

  /** For use inside `edit`. It refuses if the draft may not start. */
  requestStart(draft: R): void {
    const admission = admitImages(this.kind, draft, this.catalog, 'existing');
    if ('refusal' in admission)
      throw Problem.inField(422, 'imageSelection', `${admission.refusal} Choose another image.`);
    annotate(draft, {
      [KEYS.stopped]: undefined,
      [KEYS.stopCause]: undefined,
      [KEYS.startRequest]: new Date().toISOString(),
    });
  }

  private missing({ project, name }: Target): never {
    throw new Problem(404, `There is no ${this.kind.noun} named “${name}” in “${project}”.`);
  }
}
