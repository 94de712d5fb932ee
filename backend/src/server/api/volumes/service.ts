import type { Volume } from '@slipway/shared/api/volumes';
import { deriveName } from '@slipway/shared/names';
import { parseQuantity } from '@slipway/shared/quantity';
import { KEYS } from '../../../domain/keys/keys';
import { assembleClaim } from '../../../domain/volumes';
import { claimsOf } from '../../../domain/workloads/volume-holders';
import type { KubeClient } from '../../../lib/kube/client';
import { Claims, Pods } from '../../../lib/kube/kinds';
import { namespaceOf, type Claim } from '../../../lib/kube/objects';
import type { Store } from '../../../lib/kube/store';
import { update } from '../../../lib/kube/update';
import { parseAmountField } from '../../http/amount';
import { Problem } from '../../http/problem';
import type { Target } from '../workloads/service';
import type { WorkloadViews } from '../workloads/views';

const sizeOf = (claim: Claim) => claim.spec?.resources?.requests?.storage ?? '';

function stateOf(claim: Claim): Volume['state'] {
  const { phase, capacity } = claim.status ?? {};
  if (claim.metadata.deletionTimestamp) return 'Deleting';
  if (phase !== 'Bound') return phase === 'Lost' ? phase : 'Pending';
  return (parseQuantity(capacity?.storage) ?? Infinity) < (parseQuantity(sizeOf(claim)) ?? 0)
    ? 'Growing'
    : 'Bound';
}

export class VolumeService {
  private readonly claimsIn: (project: string) => Claim[];

  constructor(
    private readonly client: KubeClient,
    private readonly claims: Store<Claim>,
    private readonly workloads: WorkloadViews[],
  ) {
    this.claimsIn = claims.index(namespaceOf);
  }

  list(project: string): Volume[] {
    // A volume that was removed from the spec counts as used until the Pod that mounts it is replaced.
    const users = this.workloads.flatMap((views) =>
      views.stores.inProject(project).flatMap((resource) => {
        const { kind } = views.stores;
        const [view, pod] = [views.get(resource.metadata), views.stores.podOf(resource)];
        const claims = [...claimsOf(kind.podSpec(resource)), ...(pod ? claimsOf(pod.spec) : [])];
        return view
          ? {
              claims,
              user: {
                collection: kind.collection,
                name: view.name,
                displayName: view.displayName,
                state: view.state,
              },
            }
          : [];
      }),
    );
    return this.claimsIn(project)
      .map((claim) => {
        const { name, annotations, creationTimestamp = '' } = claim.metadata;
        const usedBy = users.filter(({ claims }) => claims.includes(name)).map(({ user }) => user);
        return {
          name,
          displayName: annotations?.[KEYS.displayName] || name,
          size: sizeOf(claim),
          state: stateOf(claim),
          createdAt: creationTimestamp,
          usedBy,
          orphaned: usedBy.length === 0,
        };
      })
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async create(project: string, request: { displayName: string; size: string }): Promise<Volume> {
    const name = deriveName(request.displayName, 'volume', (candidate) =>
      this.claims.has({ namespace: project, name: candidate }),
    );
    await this.claims.waitForCache(
      await this.client.create(
        Claims,
        assembleClaim(project, name, request.displayName, parseAmountField('size', request.size, 'bytes')),
      ),
    );
    return this.get({ project, name });
  }

  async grow(target: Target, size: string): Promise<Volume> {
    const storage = parseAmountField('size', size, 'bytes');
    await update(this.client, Claims, this.claims, this.find(target), (draft) => {
      if ((parseQuantity(storage) ?? 0) < (parseQuantity(sizeOf(draft)) ?? 0))
        throw Problem.inField(422, 'size', `A volume can only grow, and this one has ${sizeOf(draft)}.`);
      draft.spec = { ...draft.spec, resources: { ...draft.spec?.resources, requests: { storage } } };
    });
    return this.get(target);
  }

  /** `except` is a workbench that is being deleted along with the volume. */
  async assertUnused(target: Target, except?: string): Promise<void> {
    const workloads = this.get(target).usedBy.filter(
      ({ collection, name }) => collection !== 'workbenches' || name !== except,
    );
    // Pods that are not Slipway's are not cached, so list them.
    const { items } = await this.client.list(Pods, target.project);
    const pods = items.filter(
      ({ metadata, spec, status }) =>
        claimsOf(spec).includes(target.name) &&
        !metadata.deletionTimestamp &&
        !['Succeeded', 'Failed'].includes(status?.phase ?? '') &&
        metadata.name !== `${except ?? ''}-0`,
    );
    const names =
      workloads.length > 0
        ? workloads.map(({ displayName }) => `“${displayName}”`)
        : pods.map(({ metadata }) => `the Pod ${metadata.name}`);
    if (names.length > 0)
      throw new Problem(
        409,
        `The volume ${target.name} is in use by ${names.join(', ')}. Nothing was deleted.`,
      );
  }

  async delete(target: Target, except?: string): Promise<void> {
    await this.assertUnused(target, except);
    const claim = this.find(target);
    await this.client.delete(Claims, claim);
    await this.claims.waitForDeletion(claim);
  }

  private get(target: Target): Volume {
    return this.list(target.project).find(({ name }) => name === target.name) ?? notFound(target);
  }

  private find(target: Target): Claim {
    return this.claims.get({ namespace: target.project, name: target.name }) ?? notFound(target);
  }
}

function notFound({ project, name }: Target): never {
  throw new Problem(404, `There is no volume named “${name}” in “${project}”.`);
}
