import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { readAnnotation } from '../domain/keys/keys';
import type { WorkloadStores } from '../domain/workloads/workload-stores';
import type { LeaderElector } from '../lib/kube/leader-elector';
import { conditionOf } from '../lib/kube/objects';
import type { WorkQueue } from '../lib/kube/work-queue';

export function measureControllers(
  registry: Registry,
  queues: Map<string, WorkQueue>,
  elector: LeaderElector,
): void {
  const registers = [registry];
  const durations = new Histogram({
    name: 'slipway_reconcile_duration_seconds',
    help: 'The duration of each reconcile, by control loop.',
    labelNames: ['controller', 'result'],
    buckets: [0.001, 0.025, 0.25, 2.5, 25],
    registers,
  });
  for (const [controller, queue] of queues)
    queue.onDone = (ms, failed) =>
      durations.observe({ controller, result: failed ? 'error' : 'success' }, ms / 1000);
  new Gauge({
    name: 'slipway_queue_depth',
    help: 'Keys waiting in each control loop’s queue. Only the leader works through its queues.',
    labelNames: ['controller'],
    registers,
    collect() {
      for (const [controller, { depth }] of queues) this.set({ controller }, depth);
    },
  });
  new Gauge({
    name: 'slipway_leader',
    help: '1 on the replica that holds the Lease.',
    registers,
    collect() {
      this.set(Number(elector.leading));
    },
  });
}

/** Only the leader counts, so that a sum over replicas is right. */
export function measureStarts(registry: Registry, kinds: WorkloadStores[], elector: LeaderElector): void {
  const durations = new Histogram({
    name: 'slipway_start_duration_seconds',
    help: 'The time from a start until the Pod is ready.',
    labelNames: ['kind'],
    buckets: [2, 5, 10, 20, 40, 80, 160, 320, 640],
    registers: [registry],
  });
  for (const { kind, pods } of kinds) {
    const starting = new Set<string | undefined>();
    pods.onChange((pod, { deleted }) => {
      const { uid, creationTimestamp = '' } = pod.metadata;
      if (deleted) starting.delete(uid);
      else if (pod.status?.phase === 'Pending') starting.add(uid);
      else if (conditionOf(pod, 'Ready')?.status === 'True' && starting.delete(uid) && elector.leading)
        durations.observe(
          { kind: kind.resource.kind },
          (Date.now() - (readAnnotation(pod, 'startedAt') ?? Date.parse(creationTimestamp))) / 1000,
        );
    });
  }
}

/** Returns a function that counts one import by its result. */
export function measureImports(registry: Registry): (result: string) => void {
  const imports = new Counter({
    name: 'slipway_imports_total',
    help: 'Imports of a tag from its registry.',
    labelNames: ['result'],
    registers: [registry],
  });
  return (result) => imports.inc({ result });
}
