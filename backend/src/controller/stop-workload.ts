import type { Logger } from 'pino';
import { createAudit } from '../domain/audit';
import { requestStop, type StopCause } from '../domain/workloads/start-stop';
import type { Resource } from '../domain/workloads/workload-kind';
import type { WorkloadStores } from '../domain/workloads/workload-stores';
import type { KubeClient } from '../lib/kube/client';
import { recordEvent } from '../lib/kube/events';

/** Stops a workload, and records why. Fails with a 409 if the resource has changed since the loop read it. */
export async function stopWorkload(
  client: KubeClient,
  stores: WorkloadStores,
  resource: Resource,
  cause: StopCause,
  log: Logger,
): Promise<void> {
  const { resourceVersion, annotations } = requestStop(resource, cause, new Date()).metadata;
  const kind = stores.kind.resource;
  await stores.resources.waitForCache(
    await client.patch(kind, resource.metadata, { metadata: { resourceVersion, annotations } }),
  );
  createAudit(log)({
    who: 'slipway-controller',
    what: `stop ${kind.kind}`,
    where: { project: resource.metadata.namespace, name: resource.metadata.name },
    outcome: 'done',
    cause: cause.reason,
  });
  await recordEvent(client, 'slipway-controller', kind, resource, { type: 'Normal', ...cause });
}
