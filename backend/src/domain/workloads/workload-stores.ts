import { Pods } from '../../lib/kube/kinds';
import {
  controllerOf,
  keyOf,
  namespaceOf,
  type KubeEvent,
  type Pod,
  type Scalable,
} from '../../lib/kube/objects';
import { ownerKey } from '../../lib/kube/ownership';
import type { Store } from '../../lib/kube/store';
import type { WatchCache } from '../../lib/kube/watch-cache';
import type { Catalog } from '../catalog/catalog';
import type { ContainerImage } from './admit-images';
import type { Resource, WorkloadKind } from './workload-kind';

/** Calls back with the one project that a change affects, or with none if it affects all. */
interface ChangeSource {
  onChange(listener: (project?: string) => void): void;
}

/** The resources of one kind, with their StatefulSets or Deployments and their Pods. */
export class WorkloadStores<R extends Resource = Resource> {
  readonly resources: Store<R>;
  readonly children: Store<Scalable>;
  readonly pods: Store<Pod>;
  readonly inProject: (project: string) => R[];

  private readonly podsByOwner: (key: string) => Pod[];

  constructor(
    cache: WatchCache,
    readonly kind: WorkloadKind<R>,
  ) {
    this.resources = cache.watch(kind.resource);
    this.children = cache.watch(kind.child, {
      keep: (child) => ownerKey(kind.resource, child) !== undefined,
    });
    this.pods = cache.watch(Pods, { labelSelector: kind.podLabel });

    this.inProject = this.resources.index(namespaceOf);
    this.podsByOwner = this.pods.index((pod) => this.ownerOfPod(pod));
  }

  /** The resource as its owner last saved it, including any pending edit. */
  saved(resource: R): R {
    return this.kind.controller.savedResource(resource);
  }

  /** The images that a workload runs, or ran last. */
  startedImages(resource: R, catalog: Catalog): ContainerImage[] {
    return this.kind.controller.startedImages(this.kind, resource, this.childOf(resource), catalog);
  }

  /** Compares UIDs, so it never returns the child of a deleted resource with the same name. */
  childOf({ metadata }: R): Scalable | undefined {
    const child = this.children.get({
      namespace: metadata.namespace,
      name: this.kind.childName(metadata.name),
    });
    return child && controllerOf(child)?.uid === metadata.uid ? child : undefined;
  }

  /** The workload's current Pod: the newest that is not being deleted, or else the newest. */
  podOf(resource: R): Pod | undefined {
    const rank = ({ metadata }: Pod) =>
      `${metadata.deletionTimestamp ? 0 : 1} ${metadata.creationTimestamp ?? ''}`;
    return this.podsByOwner(keyOf(resource.metadata)).sort((a, b) => rank(b).localeCompare(rank(a)))[0];
  }

  ownerOfPod({ metadata }: Pod): string {
    return keyOf({ namespace: metadata.namespace, name: metadata.labels?.[this.kind.podLabel] ?? '' });
  }

  /** The key of the resource whose Pod or child an event is about. */
  ownerOfEvent({ involvedObject: { kind, namespace, name = '' } }: KubeEvent): string | undefined {
    const pod = kind === Pods.kind ? this.pods.get({ namespace, name }) : undefined;
    const child = kind === this.kind.child.kind ? this.children.get({ namespace, name }) : undefined;
    return pod ? this.ownerOfPod(pod) : child && ownerKey(this.kind.resource, child);
  }

  /** The resources of one project, or of all. */
  within(project: string | undefined): R[] {
    return project === undefined ? this.resources.all() : this.inProject(project);
  }

  /** Calls back with the key of each resource that is affected by a change to it, its child, its Pods or one of `inputs`. */
  onChange(listener: (key: string) => void, inputs: ChangeSource[] = []): void {
    this.resources.onChange(({ metadata }) => listener(keyOf(metadata)));
    this.children.onChange((child) => listener(ownerKey(this.kind.resource, child) ?? ''));
    this.pods.onChange((pod) => listener(this.ownerOfPod(pod)));
    for (const input of inputs)
      input.onChange((project) => {
        for (const { metadata } of this.within(project)) listener(keyOf(metadata));
      });
  }
}
