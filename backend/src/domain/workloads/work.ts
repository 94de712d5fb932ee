// Whether replacing a workload's Pod would interrupt someone.
import { conditionOf, type ContainerStatus, type Pod } from '../../lib/kube/objects';
import type { Timings } from '../timings';
import { mainStatus, type Resource, type WorkloadKind } from './workload-kind';

export interface Work {
  /**
   * - `running`: the server has answered, so it may hold someone's work, even if it is too busy to answer now.
   * - `starting`: the main container runs and has never answered, but may still do so.
   * - `none`: the main container does not run, or has not answered in the time allowed.
   */
  state: 'running' | 'starting' | 'none';
  /** When `starting` becomes `none`. */
  until?: number;
}

/** The condition `Ready` has changed since the container started only if the container has passed its probe. */
export function hasAnswered(pod: Pod, main: ContainerStatus): boolean {
  const readyChangedAt = conditionOf(pod, 'Ready')?.lastTransitionTime ?? '';
  return main.ready || readyChangedAt > (main.state?.running?.startedAt ?? '');
}

export function workIn(
  kind: WorkloadKind,
  resource: Resource,
  pod: Pod | undefined,
  now: number,
  { stepGraceMs }: Pick<Timings, 'stepGraceMs'>,
): Work {
  const main = mainStatus(kind, resource, pod);
  const running = main?.state?.running;
  if (!pod || !running) return { state: 'none' };
  // A sidecar that is not ready keeps the Pod from being ready, and so hides whether the main container ever was.
  const hasUnreadySidecar = pod.status?.containerStatuses?.some((other) => other !== main && !other.ready);
  if (hasAnswered(pod, main) || hasUnreadySidecar) return { state: 'running' };
  const until = Date.parse(running.startedAt ?? '') + stepGraceMs;
  return now >= until ? { state: 'none' } : { state: 'starting', until };
}
