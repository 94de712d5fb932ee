import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import type { Catalog } from '../../domain/catalog/catalog';
import type { Timings } from '../../domain/timings';
import { START_BLOCKED_CONDITION } from '../../domain/workloads/conditions';
import { planRollout, type BlockedReason, type Rollout } from '../../domain/workloads/plan-rollout';
import {
  mayExplainStartFailure,
  startFailureCondition,
  startFailureOf,
} from '../../domain/workloads/start-failure';
import { isFromEarlierStart } from '../../domain/workloads/start-record';
import { isStopped, mainPort, mainStatus, type Resource } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { recordEvent, type EventInput } from '../../lib/kube/events';
import { NetworkPolicies, Pods, Services } from '../../lib/kube/kinds';
import {
  conditionOf,
  keyOf,
  namespaceOf,
  refOf,
  timestamp,
  type Condition,
  type KubeEvent,
  type KubeObject,
  type Service,
} from '../../lib/kube/objects';
import { assertSameOwner, ensure, ownerKey } from '../../lib/kube/ownership';
import type { Store } from '../../lib/kube/store';
import { hasStatus, ignoreStatus } from '../../lib/kube/transport';
import { WorkQueue } from '../../lib/kube/work-queue';
import { assembleNetworkPolicy } from '../network-policy';
import { grantPullAccess } from './pull-access';
import { assembleChild, assembleService, type ResourceBuilder } from './resource-builder';

export interface ReconcilerContext {
  client: KubeClient;
  catalog: Catalog;
  projects: Store<KubeObject>;
  services: Store<Service>;
  networkPolicies: Store<KubeObject & { spec: object }>;
  events: Store<KubeEvent>;
  eventsOf: (object: KubeObject) => KubeEvent[];
  timings: Timings;
  log: Logger;
}

/** Runs Notebooks or Viewers: `builder` says what to build, and `planRollout` when it may change. */
export function reconcileWorkloads<R extends Resource>(
  builder: ResourceBuilder<R>,
  stores: WorkloadStores<R>,
  context: ReconcilerContext,
): WorkQueue {
  const { client, catalog, services, networkPolicies, log } = context;
  const { kind } = builder;
  const emitEvent = (resource: R, event: EventInput) =>
    recordEvent(client, 'slipway-controller', kind.resource, resource, event);

  async function writeChild(resource: R, rollout: Rollout): Promise<void> {
    const existing = stores.childOf(resource);
    const wanted = assembleChild(builder, resource, existing, rollout);
    if (existing && isDeepStrictEqual(existing, wanted)) return;
    const sameName = existing ? undefined : await client.get(kind.child, wanted.metadata);
    if (sameName) assertSameOwner(kind.child, sameName, wanted);
    await stores.children.waitForCache(
      await (existing ? client.replace(kind.child, wanted) : client.create(kind.child, wanted)),
    );
  }

  /** Returns the reason if a requested start was refused. */
  async function applyRollout(resource: R): Promise<BlockedReason | undefined> {
    const pod = stores.podOf(resource);
    const {
      rollout,
      starts,
      refusal,
      restored = [],
    } = planRollout({
      kind,
      resource,
      child: stores.childOf(resource),
      mainRunning: mainStatus(kind, resource, pod)?.state?.running !== undefined,
      template: (images) => builder.template(resource, images),
      unsupportedReason: builder.unsupportedReason?.(resource),
      catalog,
      now: new Date().toISOString(),
    });
    if (!rollout) return refusal;

    const port = mainPort(kind, resource, rollout.template.spec);
    const ensureNetworking = () =>
      Promise.all([
        ensure(
          client,
          NetworkPolicies,
          networkPolicies,
          assembleNetworkPolicy(
            kind,
            resource,
            builder.selector(resource.metadata.name),
            port,
            catalog.namespace,
          ),
        ),
        ensure(client, Services, services, assembleService(builder, resource, port)),
      ]);
    // At a start the NetworkPolicy is written before the Pod can exist. Otherwise it is written last, so that a failure
    // to write it or the Service never delays a stop.
    if (starts)
      [rollout.template] = await Promise.all([
        context.projects.has({ name: namespaceOf(resource) })
          ? grantPullAccess(client, catalog, kind, resource, rollout)
          : rollout.template,
        ensureNetworking(),
        builder.prepare?.(resource),
      ]);
    await writeChild(resource, rollout);
    if (!starts) await ensureNetworking();

    for (const { container, image } of restored) {
      const message = `The image of container ${container} was changed on the ${kind.child.kind}, and has been put back to ${image}.`;
      await emitEvent(resource, { type: 'Warning', reason: 'ImageRestored', message });
    }
    if (starts)
      await emitEvent(resource, {
        type: 'Normal',
        reason: 'Starting',
        message: `Starting with ${rollout.record.images.map(({ image }) => image).join(', ')}.`,
      });
    return refusal;
  }

  /**
   * With `OnDelete` a StatefulSet never replaces its Pod, so the controller does. This also avoids stuck rolling
   * updates.
   */
  async function deleteOutdatedPod(resource: R): Promise<void> {
    const [child, pod] = [stores.childOf(resource), stores.podOf(resource)];
    if (!child || !pod || pod.metadata.deletionTimestamp || !ownerKey(kind.child, pod)) return;
    if (isFromEarlierStart(pod, child)) await client.delete(Pods, pod);
  }

  async function updateStatus(resource: R, blocked: BlockedReason | undefined): Promise<void> {
    const pod = stores.podOf(resource);
    const before = conditionOf(resource, START_BLOCKED_CONDITION);
    const conditions: Condition[] = (pod?.status?.conditions ?? []).map(
      ({ type, status, reason, message, lastTransitionTime }) => ({
        type,
        status,
        reason,
        message,
        lastTransitionTime,
      }),
    );
    if (blocked)
      conditions.push({
        type: START_BLOCKED_CONDITION,
        status: 'True',
        ...blocked,
        lastTransitionTime: before?.lastTransitionTime ?? timestamp(),
      });
    if (blocked && before?.message !== blocked.message)
      await emitEvent(resource, { type: 'Warning', ...blocked });

    const startFailure = startFailureOf(resource, stores.childOf(resource), pod, context.eventsOf);
    if (startFailure)
      conditions.push(startFailureCondition(resource, stores.childOf(resource), startFailure));

    const status = { ...builder.status(resource, stores.childOf(resource), pod), conditions };
    if (isDeepStrictEqual(JSON.parse(JSON.stringify(status)), resource.status)) return;
    const written = await client
      .replace(kind.resource, { ...resource, status }, { subresource: 'status' })
      .catch(ignoreStatus(404));
    if (written) await stores.resources.waitForCache(written);
  }

  const queue = new WorkQueue(async (key) => {
    const resource = stores.resources.get(refOf(key));
    if (!resource || resource.metadata.deletionTimestamp) return undefined;
    try {
      const refusal = await applyRollout(resource);
      await deleteOutdatedPod(resource);
      await updateStatus(resource, refusal);
      return undefined;
    } catch (error) {
      if (!hasStatus(error, 400, 403, 422)) throw error;
      await updateStatus(
        resource,
        isStopped(resource) ? undefined : { reason: 'Rejected', message: error.message },
      );
      return context.timings.rejectedRetryMs;
    }
  }, log);

  const addOwner = (object: KubeObject) => {
    const key = ownerKey(kind.resource, object);
    if (key) queue.add(key);
  };
  stores.onChange((key) => queue.add(key));
  context.events.onChange((event) => {
    const key = stores.ownerOfEvent(event);
    if (key && mayExplainStartFailure(event)) queue.add(key);
  });
  services.onChange(addOwner);
  networkPolicies.onChange(addOwner);
  // A change of the catalog can unblock a refused start. It does not affect running workloads.
  catalog.onChange((project) => {
    for (const resource of stores.within(project))
      if (conditionOf(resource, START_BLOCKED_CONDITION)) queue.add(keyOf(resource.metadata));
  });
  return queue;
}
