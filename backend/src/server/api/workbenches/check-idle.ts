import { formatDuration } from '@slipway/shared/duration';
import { MINUTES_PER_YEAR } from '../../../domain/keys/formats';
import { MINUTE_MS } from '../../../domain/workbenches/idle-rules';
import { Problem } from '../../http/problem';

const YEAR_MS = MINUTES_PER_YEAR * MINUTE_MS;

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
