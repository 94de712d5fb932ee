import { formatDuration } from '@slipway/shared/duration';
import { conditionOf, type KubeObject, type Pod } from '../../lib/kube/objects';
import { KEYS, readAnnotation } from '../keys/keys';
import type { Settings } from '../settings';
import type { StopCause } from './start-stop';
import { isStopped, type WorkloadKind } from './workload-kind';

/** Activity is written down at most this often, so that it floods no watch. */
export const recordingIntervalMs = (limitMs: number) => Math.min(300_000, limitMs / 10);

/** When it was last known to be in use. The clock begins anew whenever its Pod becomes ready. */
export function lastActiveTime(resource: KubeObject, pod: Pod | undefined): number | undefined {
  const ready = conditionOf(pod, 'Ready');
  if (isStopped(resource) || ready?.status !== 'True' || pod?.metadata.deletionTimestamp) return undefined;
  return Math.max(
    Date.parse(ready.lastTransitionTime ?? '') || 0,
    readAnnotation(resource, 'lastActivity') ?? 0,
  );
}

/** When it is stopped if nothing more happens. Undefined if it is not running, or has no limit. */
export function idleDeadline(
  kind: WorkloadKind,
  resource: KubeObject,
  pod: Pod | undefined,
  settings: Settings,
): number | undefined {
  const [since, limitMs] = [lastActiveTime(resource, pod), kind.idleLimitMs(resource, settings, pod)];
  if (!pod || since === undefined || limitMs === 0) return undefined;
  const keepUntil = readAnnotation(resource, 'keepUntil') ?? 0;
  const isAllowed = keepUntil <= Date.now() + (kind.maxKeepAliveMs?.(pod, settings) ?? -Infinity);
  // Activity since the last record must not count as idleness.
  return Math.max(since + limitMs + recordingIntervalMs(limitMs), isAllowed ? keepUntil : 0);
}

export const idleCause = (limitMs: number): StopCause => ({
  reason: 'Idle',
  message: `Stopped after ${formatDuration(limitMs)} without use.`,
});

/** code-server cannot say whether a terminal is at work, and unknown is not idle. */
export const reportsActivity = (pod: Pod | undefined) => !pod?.metadata.annotations?.[KEYS.servesAtRoot];
