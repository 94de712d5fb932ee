// Who or what stopped a workload. Kubeflow's annotation says only when.
import type { Logger } from 'pino';
import type { KubeClient } from '../../lib/kube/client';
import { recordEvent } from '../../lib/kube/events';
import { timestamp, type KubeObject } from '../../lib/kube/objects';
import { createAudit } from '../audit';
import { KEYS, readAnnotation } from '../keys/keys';
import type { Resource } from './workload-kind';
import type { WorkloadStores } from './workload-stores';

export interface StopCause {
  reason: string;
  message: string;
}

export function stopAnnotations(cause: StopCause): Record<string, string> {
  const at = timestamp();
  return { [KEYS.stopped]: at, [KEYS.stopCause]: JSON.stringify({ at, ...cause }) };
}

/** A cause that was recorded for an earlier stop does not count. */
export function stopCause(resource: KubeObject): StopCause {
  const recorded = readAnnotation(resource, 'stopCause');
  return recorded && recorded.at === resource.metadata.annotations?.[KEYS.stopped]
    ? recorded
    : { reason: 'Stopped', message: 'Stopped from outside Slipway.' };
}

/** For the controller. It fails with a 409 if the resource changed since the decision was made. */
export async function stopWorkload(
  client: KubeClient,
  stores: WorkloadStores,
  resource: Resource,
  cause: StopCause,
  log: Logger,
): Promise<void> {
  const metadata = {
    resourceVersion: resource.metadata.resourceVersion,
    annotations: stopAnnotations(cause),
  };
  await stores.resources.waitForCache(
    await client.patch(stores.kind.resource, resource.metadata, { metadata }),
  );
  createAudit(log)({
    who: 'slipway-controller',
    what: `stop ${stores.kind.resource.kind}`,
    where: { project: resource.metadata.namespace, name: resource.metadata.name },
    outcome: 'done',
    cause: cause.reason,
  });
  await recordEvent(client, 'slipway-controller', stores.kind.resource, resource, {
    type: 'Normal',
    ...cause,
  });
}
