import { KEYS } from '../../keys/keys';
import { requestOf } from '../start-record';
import { isLocked, isStopped, type Resource } from '../workload-kind';

/** Open Data Hub's controller removes its lock about 6 s after it has read it. */
const REMEMBER_MS = 60_000;

/**
 * Open Data Hub removes its lock by deleting the stop annotation, whatever that holds by then. This remembers the stops
 * that replaced a lock, so that they can be written again.
 */
export class LockedStops {
  private readonly stops = new Map<string | undefined, { stopped: Resource; until: number }>();

  observe(resource: Resource, previous: Resource | undefined, now: number): void {
    for (const [uid, { until }] of this.stops) if (until < now) this.stops.delete(uid);
    const stop = this.stops.get(resource.metadata.uid);
    if (previous && isLocked(previous) && isStopped(resource))
      this.stops.set(resource.metadata.uid, { stopped: resource, until: now + REMEMBER_MS });
    // The lock is removed once, and a start from Slipway is meant.
    else if (
      stop &&
      (requestOf(resource) !== requestOf(stop.stopped) ||
        (previous && !isStopped(previous) && isStopped(resource)))
    )
      this.stops.delete(resource.metadata.uid);
  }

  /** The value to write back, if the resource has lost such a stop. */
  lostStop(resource: Resource): string | undefined {
    return isStopped(resource)
      ? undefined
      : this.stops.get(resource.metadata.uid)?.stopped.metadata.annotations?.[KEYS.stopped];
  }
}
