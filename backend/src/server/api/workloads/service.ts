import type { CommonEdit, Workload } from '@slipway/shared/api/workloads';
import { DIGEST_RULE, findDigest } from '@slipway/shared/image-reference';
import { deriveName } from '@slipway/shared/names';
import type { Catalog } from '../../../domain/catalog/catalog';
import { evaluate, type Offer } from '../../../domain/catalog/policy';
import { KEYS } from '../../../domain/keys/keys';
import { annotate, annotateNames } from '../../../domain/workloads/annotate';
import type { TurnedOff } from '../../../domain/workloads/controllers/controller';
import { annotatedTag, readImageRefs } from '../../../domain/workloads/image-refs';
import { deferEdit } from '../../../domain/workloads/pending-edit';
import { specHash } from '../../../domain/workloads/start-record';
import { requestStart, requestStop } from '../../../domain/workloads/start-stop';
import { isStopped, mainStatus, type Resource } from '../../../domain/workloads/workload-kind';
import type { KubeClient } from '../../../lib/kube/client';
import { namespaceOf } from '../../../lib/kube/objects';
import { hasStatus } from '../../../lib/kube/transport';
import { update } from '../../../lib/kube/update';
import type { User } from '../../auth/user';
import { assertUnchanged } from '../../http/assert-unchanged';
import { Problem } from '../../http/problem';
import { chooseImage, type ImageChoice } from '../images/choose-image';
import type { WorkloadViews } from './views';

export interface Target {
  project: string;
  name: string;
}

/** The operations that workbenches and TensorBoards share. Each returns once the cache shows its write. */
export class WorkloadService<R extends Resource = Resource, V extends Workload = Workload> {
  /**
   * The names being created now. Without this, many users who submit one name together would collide on every suffix.
   */
  private readonly creating = new Set<string>();

  constructor(
    readonly views: WorkloadViews<R, V>,
    private readonly client: KubeClient,
    private readonly catalog: Catalog,
  ) {}

  get kind() {
    return this.views.stores.kind;
  }

  view({ project, name }: Target): V {
    return this.views.get({ namespace: project, name }) ?? this.notFound({ project, name });
  }

  find({ project, name }: Target): R {
    return this.views.stores.resources.get({ namespace: project, name }) ?? this.notFound({ project, name });
  }

  /**
   * Calls `write` with the requested name, or with the first free name derived from the display name. If the name turns
   * out to be taken, `write` must fail with a 409 and leave nothing behind.
   */
  async create(
    project: string,
    request: { name?: string; displayName: string },
    write: (name: string) => Promise<R>,
    isReserved: (name: string) => boolean = () => false,
  ): Promise<V> {
    const { resources } = this.views.stores;
    const conflicting = new Set<string>();
    const isTaken = (name: string) =>
      conflicting.has(name) ||
      this.creating.has(`${project}/${name}`) ||
      isReserved(name) ||
      resources.has({ namespace: project, name });
    for (;;) {
      const name = request.name ?? deriveName(request.displayName, this.kind.noun.toLowerCase(), isTaken);
      this.creating.add(`${project}/${name}`);
      try {
        await resources.waitForCache(await write(name));
        return this.view({ project, name });
      } catch (error) {
        if (!hasStatus(error, 409) || error.reason !== 'AlreadyExists') throw error;
        if (request.name) {
          const holder = resources.get({ namespace: project, name })
            ? `another ${this.kind.noun} has it`
            : error.message;
          throw Problem.inField(409, 'name', `The name is taken: ${holder}.`);
        }
        conflicting.add(name);
      } finally {
        this.creating.delete(`${project}/${name}`);
      }
    }
  }

  /** Applies `change` to a copy of the resource and saves it in one write. Fields that it does not touch are kept. */
  async change(target: Target, change: (draft: R) => void | Promise<void>): Promise<V> {
    await update(this.client, this.kind.resource, this.views.stores.resources, this.find(target), (draft) =>
      this.applyChange(draft, change),
    );
    return this.view(target);
  }

  /**
   * The part of an edit that all kinds share. `editKind` applies the rest: it gets the newly chosen offer, if any, and
   * returns whether its changes require a restart.
   */
  edit(
    target: Target,
    request: CommonEdit,
    editKind: (draft: R, offer: Offer | undefined) => Promise<boolean>,
  ): Promise<V> {
    return this.change(target, async (draft) => {
      assertUnchanged(this.views.describe(draft), request.expected);
      annotateNames(draft, request);
      const restarts = await editKind(draft, this.newOffer(draft, request));
      if (request.pinnedDigest !== undefined) this.pin(draft, request.pinnedDigest);
      if (request.restart ?? (restarts && !isStopped(draft))) this.applyStart(draft);
    });
  }

  /** Applies the change to what the owner last saved, and lets the controller's strategy decide when it takes effect. */
  private async applyChange(draft: R, change: (draft: R) => void | Promise<void>): Promise<void> {
    const {
      kind,
      views: { stores },
    } = this;
    const live = structuredClone(draft);
    await change(Object.assign(draft, stores.saved(draft)));
    const { lifeCycle } = kind.controller.turnedOff ?? {};
    if (lifeCycle && (specHash(draft) !== specHash(live) || isStopped(draft) !== isStopped(live)))
      throw new Problem(409, lifeCycle);
    const mainRunning = mainStatus(kind, live, stores.podOf(live))?.state?.running !== undefined;
    const plan = kind.controller.planEdit(draft, live, mainRunning);
    if (plan === 'start') this.applyStart(draft);
    if (plan === 'defer') deferEdit(draft, live);
  }

  assertSupported(feature: keyof TurnedOff): void {
    const reason = this.kind.controller.turnedOff?.[feature];
    if (reason) throw new Problem(409, reason);
  }

  private pin(draft: R, text: string | null): void {
    const digest = text === null ? undefined : findDigest(text);
    const from = readImageRefs(this.kind, draft, this.catalog).refs.find(({ main }) => main)?.from;
    if (text !== null) {
      this.assertSupported('pin');
      if (!digest) throw Problem.inField(400, 'pinnedDigest', DIGEST_RULE);
      if (!from)
        throw Problem.inField(
          422,
          'pinnedDigest',
          `This ${this.kind.noun} does not use a tag of the catalog, so there are no builds to pin.`,
        );
      const decision = evaluate(
        this.catalog,
        { project: namespaceOf(draft), purpose: this.kind.purpose, use: 'existing' },
        from,
        digest,
      );
      if (!decision.offered) throw Problem.inField(422, 'pinnedDigest', decision.message);
    }
    annotate(draft, { [KEYS.pin]: digest });
  }

  /**
   * The offer that an edit switches to. Undefined if the edit names no tag, or the current one, which may be outdated.
   */
  private newOffer(resource: R, { imageSelection, imageNamespace }: Partial<ImageChoice>): Offer | undefined {
    if (imageSelection === undefined) {
      if (imageNamespace !== undefined)
        throw Problem.inField(400, 'imageSelection', 'Send imageSelection together with imageNamespace.');
      return undefined;
    }
    const current = annotatedTag(resource, this.catalog);
    const sameSource = (imageNamespace || this.catalog.namespace) === current?.namespace;
    if (sameSource && imageSelection.trim() === resource.metadata.annotations?.[KEYS.selection])
      return undefined;
    return chooseImage(
      this.catalog,
      { project: namespaceOf(resource), purpose: this.kind.purpose, use: 'new' },
      { imageSelection, imageNamespace },
    );
  }

  /** Does nothing unless the workload is stopped. */
  start(target: Target): Promise<V> {
    return this.change(target, (draft) => {
      if (isStopped(draft)) this.applyStart(draft);
    });
  }

  restart(target: Target): Promise<V> {
    return this.change(target, (draft) => this.applyStart(draft));
  }

  stop(target: Target, user: User, why?: string): Promise<V> {
    const cause = { reason: 'Stopped', message: `Stopped by ${user.username}${why ? `: ${why}` : '.'}` };
    return this.change(target, (draft) => void Object.assign(draft, requestStop(draft, cause, new Date())));
  }

  async delete(target: Target): Promise<void> {
    const resource = this.find(target);
    await this.client.delete(this.kind.resource, resource);
    await this.views.stores.resources.waitForDeletion(resource);
  }

  private applyStart(draft: R): void {
    const result = requestStart(this.kind, draft, {
      catalog: this.catalog,
      child: this.views.stores.childOf(draft),
      now: new Date(),
    });
    if ('resource' in result) return void Object.assign(draft, result.resource);
    const { reason, message } = result.refusal;
    throw reason === 'TurnedOff'
      ? new Problem(409, message)
      : Problem.inField(422, 'imageSelection', `${message} Choose another image.`);
  }

  private notFound({ project, name }: Target): never {
    throw new Problem(404, `There is no ${this.kind.noun} named “${name}” in “${project}”.`);
  }
}
