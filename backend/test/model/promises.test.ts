// Random sequences of moves, with the promises checked after each. SLIPWAY_MODEL_STEPS and SLIPWAY_MODEL_SEED ask for a
// longer or another run.
import assert from 'node:assert/strict';
import { digestOf } from '@slipway/shared/image-reference';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { KEYS } from '../../src/domain/keys/keys';
import { readStartRecord } from '../../src/domain/workloads/start-record';
import { stopCauseOf } from '../../src/domain/workloads/start-stop';
import { LOOPS, ModelCluster } from './cluster';
import { NOTEBOOK_MOVES, OTHER_MOVES } from './moves';

const STEPS = Number(process.env.SLIPWAY_MODEL_STEPS ?? 2000);
const SEED = Number(process.env.SLIPWAY_MODEL_SEED ?? 1);
const STEPS_PER_SEQUENCE = 50;

/** Moves that undo a fault are more likely, so that a Pod runs for much of the time. */
const WEIGHTS = {
  create: 6,
  start: 6,
  offerAgain: 5,
  correctSpec: 4,
  restart: 2,
  edit: 2,
  moveTag: 2,
  block: 2,
  wait: 2,
  removeFinalizer: 2,
};
const MOVES = Object.keys({ ...NOTEBOOK_MOVES, ...OTHER_MOVES });
const step = fc.record({
  move: fc.oneof(...MOVES.map((move) => ({ arbitrary: fc.constant(move), weight: WEIGHTS[move] ?? 1 }))),
  choice: fc.nat(23),
  order: fc.shuffledSubarray(LOOPS, { minLength: LOOPS.length }),
});

// The webhook reads the clock itself.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

const digestIn = (pod) => digestOf(pod.spec.containers[0].image);

function runSequence(mode, steps, seen) {
  const cluster = new ModelCluster(mode);
  const deadlines = new Map();
  const isDue = (pod) => [digestIn(pod), 'tag'].some((key) => deadlines.get(key) <= cluster.now);
  let meantToStop = false;
  /** The Pods that were already crashing when an edit was saved. That edit may replace them. */
  const editedWhileStuck = new Set();

  for (const { move, choice, order } of steps) {
    vi.setSystemTime((cluster.now += 2000));
    meantToStop &&= !!cluster.resource;
    const before = cluster.pod;
    const isStuck = before && !before.status.containerStatuses[0].ready;
    const asked =
      move in OTHER_MOVES
        ? OTHER_MOVES[move](cluster, choice, deadlines)
        : cluster.resource && NOTEBOOK_MOVES[move](cluster);
    vi.setSystemTime(cluster.now);
    cluster.updateCatalog();
    if (asked && /^(stop|kubectlStop)$/.test(move)) meantToStop = true;
    if (asked && /^(start|restart|kubectlStart)$/.test(move)) meantToStop = false;
    if (isStuck && /^(edit|unreadableAmount|missingVolume|correctSpec)$/.test(move))
      editedWhileStuck.add(before.metadata.uid);
    cluster.settle(order);
    // Open Data Hub removes its lock in the step after the create, so a stop can come first.
    if (cluster.isLockPending && move !== 'create' && cluster.resource) {
      cluster.isLockPending = false;
      cluster.annotate({ [KEYS.stopped]: null });
      cluster.settle(order);
    }

    const { pod, resource } = cluster;
    const isNew = pod && pod.metadata.uid !== before?.metadata.uid;
    if (pod) {
      assert(!isDue(pod), 'a build runs past its deadline');
      assert(!(isNew && deadlines.has(digestIn(pod))), 'a new Pod runs a blocked build');
      assert(
        resource &&
          !resource.metadata.deletionTimestamp &&
          !(KEYS.stopped in resource.metadata.annotations) &&
          !meantToStop,
        'a workload that is stopped or deleted has a Pod',
      );
    }
    if (resource) assert(cluster.stores.podOf(resource) === pod, 'the workload has another Pod than its own');
    if (before && !asked && !isDue(before) && !editedWhileStuck.has(before.metadata.uid)) {
      if (move !== 'deletePod')
        assert(pod?.metadata.uid === before.metadata.uid, 'the Pod was ended or replaced without a request');
      else if (deadlines.has(digestIn(before)))
        assert(
          stopCauseOf(resource).reason === 'Blocked',
          'a deleted Pod on a blocked build does not say why it is stopped',
        );
      else assert.deepEqual(pod?.spec, before.spec, 'a deleted Pod came back changed');
    }
    if (mode === 'slipway' && before && asked && /restart/i.test(move) && pod && !isNew) {
      assert(readStartRecord(cluster.child).refused, 'a restart neither happened nor was shown as refused');
      seen.refusedRestarts++;
    }
    seen.steps++;
    seen.running += !!pod;
    seen.starts += !!isNew;
    seen.deadlineStops += !!before && isDue(before);
  }
}

test.each(['slipway', 'kubeflow', 'open-data-hub'])(
  'under %s, no blocked build outlives its deadline, a stopped workload has no Pod, and nothing restarts unasked',
  { timeout: 600_000 },
  (mode) => {
    const seen = { steps: 0, running: 0, starts: 0, deadlineStops: 0, refusedRestarts: 0 };
    const sequence = fc.array(step, { minLength: 1, maxLength: STEPS_PER_SEQUENCE, size: 'max' });
    for (let round = 0; seen.steps < STEPS; round++)
      fc.assert(
        fc.property(sequence, (steps) => runSequence(mode, steps, seen)),
        { seed: SEED * 100_000 + round, numRuns: 10, unbiased: true },
      );

    if (process.env.SLIPWAY_MODEL_STEPS) console.log(mode, seen);
    expect(seen.running).toBeGreaterThan(seen.steps / 10);
    expect(Math.min(seen.starts, seen.deadlineStops)).toBeGreaterThan(0);
    expect(seen.refusedRestarts > 0).toBe(mode === 'slipway');
  },
);
