import type { Logger } from 'pino';
import { createAudit } from '../domain/audit';
import { saveStop } from '../domain/workloads/save-stop';
import { requestStop, type StopCause } from '../domain/workloads/start-stop';
import type { Resource } from '../domain/workloads/workload-kind';
import type { WorkloadStores } from '../domain/workloads/workload-stores';
import type { KubeClient } from '../lib/kube/client';
import { recordEvent } from '../lib/kube/events';
import type { Scalable } from '../lib/kube/objects';

/** Stops a workload, and records why. Fails with a 409 if the resource has changed since the loop read it. */
export async function stopWorkload(
  client: KubeClient,
  stores: WorkloadStores,
  resource: Resource,
  cause: StopCause,
  log: Logger,
): Promise<void> {
  const patch = requestStop(resource, cause, new Date());
  if (!patch) return;
  const { resourceVersion } = resource.metadata;
  const kind = stores.kind.resource;
  await saveStop(client, stores, resource.metadata, { metadata: { ...patch.metadata, resourceVersion } });
  createAudit(log)({
    who: 'slipway-controller',
    what: `stop ${kind.kind}`,
    where: { project: resource.metadata.namespace, name: resource.metadata.name },
    outcome: 'done',
    cause: cause.reason,
  });
  await recordEvent(client, 'slipway-controller', kind, resource, { type: 'Normal', ...cause });
}

/** Changes only `replicas`. Fails with a 409 if the StatefulSet or Deployment has changed since the loop read it. */
export async function scaleDown(
  client: KubeClient,
  stores: WorkloadStores,
  { metadata }: Scalable,
): Promise<void> {
  const patch = { metadata: { resourceVersion: metadata.resourceVersion }, spec: { replicas: 0 } };
  await stores.children.waitForCache(await client.patch(stores.kind.child, metadata, patch));
}
