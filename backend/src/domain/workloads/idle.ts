import { formatDuration } from '@slipway/shared/duration';
import { conditionOf, type KubeObject, type Pod } from '../../lib/kube/objects';
import { KEYS, readAnnotation } from '../keys/keys';
import type { Settings } from '../settings';
import type { StopCause } from './start-stop';
import { isStopped, type WorkloadKind } from './workload-kind';

/** Activity is written to the annotation at most this often, to limit writes and watch events. */
export const recordingIntervalMs = (limitMs: number) => Math.min(300_000, limitMs / 10);

/** When the workload was last used, or when its Pod became ready if that is later. Undefined if it is not running. */
export function lastActiveTime(resource: KubeObject, pod: Pod | undefined): number | undefined {
  const ready = conditionOf(pod, 'Ready');
  if (isStopped(resource) || ready?.status !== 'True' || pod?.metadata.deletionTimestamp) return undefined;
  return Math.max(
    Date.parse(ready.lastTransitionTime ?? '') || 0,
    readAnnotation(resource, 'lastActivity') ?? 0,
  );
}

/** When the workload will be stopped if it stays unused. Undefined if it is not running, or has no idle limit. */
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
  // The recording interval is added because there may have been activity since the last record.
  return Math.max(since + limitMs + recordingIntervalMs(limitMs), isAllowed ? keepUntil : 0);
}

export const idleCause = (limitMs: number): StopCause => ({
  reason: 'Idle',
  message: `Stopped after ${formatDuration(limitMs)} without use.`,
});

/** False for code-server, which cannot report whether a terminal is busy, and so is never stopped as idle. */
export const reportsActivity = (pod: Pod | undefined) => !pod?.metadata.annotations?.[KEYS.servesAtRoot];
