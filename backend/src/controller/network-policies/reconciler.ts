import type { Logger } from 'pino';
import { MANAGED_BY } from '../../domain/labels';
import { mainPort } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { NetworkPolicies } from '../../lib/kube/kinds';
import { keyOf, refOf, type KubeObject } from '../../lib/kube/objects';
import { ensure, ownerKey } from '../../lib/kube/ownership';
import type { Store } from '../../lib/kube/store';
import { WorkQueue } from '../../lib/kube/work-queue';
import { assembleNetworkPolicy } from '../network-policy';

/**
 * External controllers leave a Pod open to the whole cluster. This adds a NetworkPolicy for each workload that Slipway
 * created. Other workloads get none, because the platform's own components may need to reach them.
 */
export function reconcileNetworkPolicies(
  client: KubeClient,
  stores: WorkloadStores,
  policies: Store<KubeObject & { spec: object }>,
  ownNamespace: string,
  log: Logger,
): WorkQueue {
  const { kind } = stores;
  const queue = new WorkQueue(async (key) => {
    const resource = stores.resources.get(refOf(key));
    if (resource?.metadata.labels?.[MANAGED_BY] !== 'slipway' || resource.metadata.deletionTimestamp)
      return undefined;
    const port = mainPort(kind, resource, kind.podSpec(resource));
    await ensure(
      client,
      NetworkPolicies,
      policies,
      assembleNetworkPolicy(kind, resource, { [kind.podLabel]: resource.metadata.name }, port, ownNamespace),
    );
    return undefined;
  }, log);
  stores.resources.onChange(({ metadata }) => queue.add(keyOf(metadata)));
  policies.onChange((policy) => queue.add(ownerKey(kind.resource, policy) ?? ''));
  return queue;
}
