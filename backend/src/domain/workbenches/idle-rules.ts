import type { IdleRules } from '@slipway/shared/api/sizes';
import { formatDuration } from '@slipway/shared/duration';
import type { KubeObject, PodSpec } from '../../lib/kube/objects';
import { devicesOf } from '../../lib/kube/resources';
import { Problem } from '../../server/http/problem';
import { MINUTES_PER_YEAR } from '../keys/formats';
import { readAnnotation } from '../keys/keys';

const MINUTE_MS = 60_000;
const YEAR_MS = MINUTES_PER_YEAR * MINUTE_MS;

export const chosenIdleMinutes = (notebook: KubeObject) => readAnnotation(notebook, 'idleMinutes') ?? null;

/** The longest that admins let it stay unused. Infinity if they set no limit. */
export function maxIdleMs(spec: PodSpec, { maxMinutes, gpuMinutes }: IdleRules): number {
  return Math.min(maxMinutes || Infinity, (devicesOf(spec).length > 0 && gpuMinutes) || Infinity) * MINUTE_MS;
}

/** 0 means never. The ceiling is applied here too, because kubectl can write any annotation. */
export function idleLimitMs(notebook: KubeObject, spec: PodSpec, rules: IdleRules): number {
  const limit = Math.min(
    (chosenIdleMinutes(notebook) ?? rules.defaultMinutes) * MINUTE_MS || Infinity,
    maxIdleMs(spec, rules),
  );
  return limit === Infinity ? 0 : limit;
}

export function checkIdleMinutes(minutes: number, maxMs: number): void {
  if ((minutes || Infinity) * MINUTE_MS > maxMs)
    throw Problem.inField(422, 'idleMinutes', `Admins allow at most ${formatDuration(maxMs)}.`);
}

export function checkKeepUntil(time: string, maxMs: number): void {
  const [ahead, limitMs] = [Date.parse(time) - Date.now(), Math.min(maxMs, YEAR_MS)];
  if (ahead <= 0) throw Problem.inField(422, 'keepUntil', 'This time has passed.');
  if (ahead > limitMs)
    throw Problem.inField(422, 'keepUntil', `Choose a time at most ${formatDuration(limitMs)} from now.`);
}
