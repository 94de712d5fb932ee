// The states of a workload. Its causes of failure are in diagnose.test.ts and start-failure.test.ts.
import { describe, expect, test } from 'vitest';
import { mentioning } from '../../../test/support/mentioning';
import {
  at,
  condition,
  container,
  msAt,
  newPod,
  podEvent,
  readyPod,
  running,
  scheduledPod,
  statefulSet,
  statusOf,
  unmountedPod,
  unschedulablePod,
  waiting,
  workbench,
} from '../../../test/support/observed';

const STOPPED = 'kubeflow-resource-stopped';
const annotated = (annotations) => workbench({ annotations });
const stoppedBy = (stopAt, causeAt) =>
  annotated({
    [STOPPED]: at(stopAt),
    'slipway.dev/stop-cause': JSON.stringify({
      at: at(causeAt),
      reason: 'Idle',
      message: 'Unused for 2 hours.',
    }),
  });
const restarted = annotated({ 'slipway.dev/start-request': at(100) });
const edited = workbench({ containers: [container({ memory: '8Gi' })] });
const blocked = (reason) =>
  workbench({
    conditions: [condition('StartBlocked', 'True', 1, { reason, message: 'lab:1 is disabled.' })],
  });
const ending = readyPod({ metadata: { deletionTimestamp: at(9) } });
const cannotPull = scheduledPod([waiting('ErrImagePull', 'manifest unknown')]);
const unbound = unschedulablePod(
  '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.',
);

test.each([
  ['just created', { child: undefined }, 'Starting', 'Creating'],
  ['a StatefulSet with no Pod yet', { seconds: 600 }, 'Starting', 'Creating'],
  ['a Pod that is not scheduled yet', { pod: newPod() }, 'Starting', 'Starting'],
  [
    'a container that does not answer yet',
    { pod: scheduledPod([running({ ready: false })]) },
    'Starting',
    'Starting',
  ],
  ['ready', { pod: readyPod() }, 'Running', 'Ready'],
  ['edited while it runs', { resource: edited, pod: readyPod() }, 'Running', 'Ready'],
  ['edited while it is stuck', { resource: edited, pod: cannotPull, seconds: 600 }, 'Starting', 'Creating'],
  ['a Pod that is being deleted', { pod: ending }, 'Starting', 'Creating'],
  [
    'the Pod of an earlier start',
    { pod: readyPod({ metadata: { annotations: { 'slipway.dev/started-at': at(-60) } } }) },
    'Starting',
    'Creating',
  ],
  [
    'a restart that was just requested',
    { resource: restarted, pod: readyPod(), seconds: 119 },
    'Starting',
    'Creating',
  ],
  [
    'a restart that was acted on',
    { resource: restarted, child: statefulSet({ request: at(100) }), pod: readyPod(), seconds: 120 },
    'Running',
    'Ready',
  ],
  [
    'a restart that no controller acts on',
    { resource: restarted, pod: readyPod(), seconds: 120 },
    'Failed',
    'NoController',
  ],
  ['a create that no controller acts on', { child: undefined, seconds: 20 }, 'Failed', 'NoController'],
  [
    'held back by Open Data Hub',
    { resource: annotated({ [STOPPED]: 'odh-notebook-controller-lock' }), child: undefined, seconds: 600 },
    'Starting',
    'Creating',
  ],
  [
    'a start that the catalog refuses',
    { resource: blocked('NotOffered'), child: undefined },
    'Failed',
    'NotOffered',
  ],
  [
    'a StatefulSet that the API server refuses',
    { resource: blocked('Rejected'), child: undefined },
    'Failed',
    'Rejected',
  ],
  [
    'a refused restart of running work',
    { resource: blocked('NotOffered'), pod: readyPod() },
    'Running',
    'Ready',
  ],
  [
    'a refused start while its old Pod ends',
    { resource: blocked('NotOffered'), pod: ending },
    'Failed',
    'NotOffered',
  ],
  ['stopped, with its Pod still there', { resource: stoppedBy(9, 9), pod: ending }, 'Stopping', 'Stopping'],
  ['stopped by Slipway', { resource: stoppedBy(9, 9) }, 'Stopped', 'Idle'],
  ['stopped by hand after an earlier idle stop', { resource: stoppedBy(9, 5) }, 'Stopped', 'Stopped'],
  ['stopped with an empty annotation', { resource: annotated({ [STOPPED]: '' }) }, 'Stopped', 'Stopped'],
])('%s', (_case, observed, state, reason) => {
  const status = statusOf(observed);
  expect(status).toMatchObject({ state, reason, message: expect.stringMatching(/\w/) });
  expect(status.nextStep !== null, 'has a next step').toBe(['Failed', 'Stopped'].includes(state));
  expect(status.steps).toHaveLength(state.startsWith('Stop') ? 0 : 5);
});

test.each([
  ['a refused start', { resource: blocked('NotOffered'), child: undefined }, 'lab:1 is disabled'],
  ['a stop', { resource: stoppedBy(9, 9) }, 'Unused for 2 hours'],
  ['a stop under way', { resource: stoppedBy(9, 9), pod: ending }, 'Unused for 2 hours'],
])('the recorded cause of %s is passed on', (_case, observed, cause) => {
  expect(statusOf(observed).message).toEqual(mentioning(cause));
});

test.each([
  ['a create that waits for the controller', { child: undefined }, msAt(20)],
  ['a restart that waits for the controller', { resource: restarted, seconds: 101 }, msAt(120)],
  ['a Pod that waits for its volume', { pod: unbound }, msAt(20)],
  ['a failure', { child: undefined, seconds: 20 }, undefined],
  ['a running workbench', { pod: readyPod() }, undefined],
])('when the status of %s is due to change by itself', (_case, observed, expiresAt) => {
  expect(statusOf(observed).expiresAt).toBe(expiresAt);
});

describe('the steps of a start', () => {
  const ofMain = (reason, message, seconds) => podEvent(reason, message, { seconds, containerName: 'work' });
  const events = [
    podEvent('Scheduled', 'Successfully assigned demo/work-0 to node-1'),
    ofMain('Pulling', 'Pulling image "lab:1"', 2),
    ofMain('Pulled', 'Successfully pulled image "lab:1" in 1s', 3),
    ofMain('Started', 'Started container work', 4),
  ];
  const sidecarPulled = podEvent('Pulled', 'Successfully pulled image "side:1"', { containerName: 'side' });

  test.each([
    ['no Pod', {}, 'active waiting waiting waiting waiting'],
    ['no controller', { child: undefined, seconds: 20 }, 'failed waiting waiting waiting waiting'],
    ['a new Pod', { pod: newPod() }, 'done active waiting waiting waiting'],
    ['no node', { pod: unbound, seconds: 20 }, 'done failed waiting waiting waiting'],
    ['pulling', { pod: unmountedPod(), events: events.slice(0, 2) }, 'done done active waiting waiting'],
    [
      'only a sidecar pulled',
      { pod: unmountedPod(), events: [sidecarPulled] },
      'done done active waiting waiting',
    ],
    ['a failed pull', { pod: cannotPull }, 'done done failed waiting waiting'],
    ['pulled', { pod: unmountedPod(), events: events.slice(0, 3) }, 'done done done active waiting'],
    ['started', { pod: scheduledPod([running({ ready: false })]), events }, 'done done done done active'],
    ['ready, with its events expired', { pod: readyPod() }, 'done done done done done'],
  ])('%s', (_case, observed, expected) => {
    expect(
      statusOf(observed)
        .steps.map(({ progress }) => progress)
        .join(' '),
    ).toBe(expected);
  });

  test('each has its time, and what the cluster last said about it', () => {
    expect(statusOf({ pod: readyPod(), events }).steps).toMatchObject([
      { id: 'accepted', at: at(0) },
      { id: 'scheduled', at: at(1), detail: events[0].message },
      { id: 'pulled', at: at(3), detail: events[2].message },
      { id: 'started', at: at(4), detail: events[3].message },
      { id: 'ready', at: at(5) },
    ]);
  });
});
