// Causes that only events report, and the condition that keeps them after the events have expired.
import { describe, expect, test } from 'vitest';
import { mentioning } from '../../../test/support/mentioning';
import {
  at,
  condition,
  container,
  eventsOf,
  podEvent,
  readyPod,
  refusedPodEvent,
  statefulSet,
  statefulSetEvent,
  statusOf,
  unmountedPod,
  unschedulablePod,
  workbench,
} from '../../../test/support/observed';
import { kind } from '../../../test/support/resources';
import { mayExplainStartFailure, startFailureCondition, startFailureOf } from './start-failure';

const QUOTA =
  'exceeded quota: memory, requested: requests.memory=4Gi, used: requests.memory=7Gi, limited: requests.memory=10Gi';
const TWO_QUOTAS =
  'exceeded quota: team, requested: limits.cpu=4,requests.memory=4Gi, used: limits.cpu=7,requests.memory=7Gi, limited: limits.cpu=8,requests.memory=10Gi';
const LIMIT_RANGE = 'maximum memory usage per Container is 1Gi, but limit is 2Gi';
const tooLarge = unschedulablePod('0/1 nodes are available: 1 Insufficient example.test/gpu.', {
  containers: [container({ 'example.test/gpu': '4' })],
});

const warning = (reason, message) => podEvent(reason, message, { type: 'Warning' });
const scaleUp = () => podEvent('TriggeredScaleUp', 'pod triggered scale-up: [{gpus 0->1 (max: 4)}]');
const failedMount = () =>
  warning('FailedMount', 'MountVolume.SetUp failed for volume "keys" : secret "keys" not found');
const remembering = (reason, seconds) =>
  workbench({ conditions: [condition('StartTrouble', 'True', seconds, { reason, message: 'Remembered.' })] });

describe.each([
  [
    'a quota',
    { events: [refusedPodEvent(QUOTA)] },
    'Failed',
    'QuotaExceeded',
    ['4 GiB', 'reserved memory', '3 GiB', '10 GiB'],
  ],
  [
    'a quota on two resources',
    { events: [refusedPodEvent(TWO_QUOTAS)] },
    'Failed',
    'QuotaExceeded',
    ['4', '1', '8', '3 GiB'],
  ],
  ['a LimitRange', { events: [refusedPodEvent(LIMIT_RANGE)] }, 'Failed', 'PodRefused', [LIMIT_RANGE]],
  [
    'the cluster autoscaler adding a node',
    { pod: tooLarge, events: [scaleUp()] },
    'Starting',
    'ScalingUp',
    ['node'],
  ],
  [
    'Karpenter adding a node',
    { pod: tooLarge, events: [podEvent('Nominated', 'Pod should schedule on: nodeclaim/gpus-x7k2p')] },
    'Starting',
    'ScalingUp',
    ['node'],
  ],
  [
    'a volume that cannot be mounted',
    { pod: unmountedPod(), events: [failedMount()] },
    'Failed',
    'MountFailed',
    ['secret "keys" not found'],
  ],
  [
    'a volume that cannot be attached',
    { pod: unmountedPod(), events: [warning('FailedAttachVolume', 'Multi-Attach error for volume "pvc-1"')] },
    'Failed',
    'MountFailed',
    ['Multi-Attach error'],
  ],
])('%s', (_case, { pod, events }, state, reason, facts) => {
  test('is explained', () => {
    expect(statusOf({ pod, events })).toMatchObject({
      state,
      reason,
      message: mentioning(...facts),
      nextStep: expect.stringMatching(/\w/),
    });
  });

  test('wakes the controller, whose condition gives the same explanation after the events have expired', () => {
    expect(events.every(mayExplainStartFailure)).toBe(true);
    const failure = startFailureOf(kind, workbench(), statefulSet(), pod, eventsOf(events));
    const resource = workbench({ conditions: [startFailureCondition(workbench(), statefulSet(), failure)] });
    const { message, nextStep } = statusOf({ pod, events });
    expect(resource.status.conditions).toMatchObject([{ type: 'StartTrouble', status: 'True', reason }]);
    expect(statusOf({ resource, pod, events: [] })).toMatchObject({ state, reason, message, nextStep });
  });
});

test('a Deployment reports a refused Pod in a condition of its own', () => {
  const message = `pods "board-deployment-5d9c-x7k2p" is forbidden: ${QUOTA}`;
  const conditions = [condition('ReplicaFailure', 'True', 1, { reason: 'FailedCreate', message })];
  expect(statusOf({ child: statefulSet({ conditions }) })).toMatchObject({
    state: 'Failed',
    reason: 'QuotaExceeded',
    message: mentioning('4 GiB', '3 GiB', '10 GiB'),
  });
});

test.each([
  ['a refusal of an earlier start', { events: [refusedPodEvent(QUOTA, { seconds: -1 })] }, 'Creating'],
  [
    'a refusal, once the Pod is created',
    {
      events: [
        refusedPodEvent(QUOTA),
        statefulSetEvent('SuccessfulCreate', 'create Pod work-0 in StatefulSet work successful'),
      ],
    },
    'Creating',
  ],
  ['a refusal, once the Pod runs', { pod: readyPod(), events: [refusedPodEvent(QUOTA)] }, 'Ready'],
  [
    'a scale-up that failed',
    { pod: tooLarge, events: [scaleUp(), warning('FailedScaleUp', 'Node scale up failed: quota exceeded')] },
    'TooLarge',
  ],
  [
    'a scale-up that was given up',
    {
      pod: tooLarge,
      events: [
        scaleUp(),
        podEvent('NotTriggerScaleUp', "pod didn't trigger scale-up: 1 max node group size reached"),
      ],
    },
    'TooLarge',
  ],
  [
    'a failed mount, once the image is pulled',
    { pod: unmountedPod(), events: [failedMount(), podEvent('Pulling', 'Pulling image "lab:1"')] },
    'Starting',
  ],
  [
    'a failed mount, once the volumes are ready',
    { pod: unmountedPod({ mounted: true }), events: [failedMount()] },
    'Starting',
  ],
  ['the condition of an earlier start', { resource: remembering('QuotaExceeded', -1) }, 'Creating'],
  [
    'the condition of an earlier step',
    { resource: remembering('QuotaExceeded', 1), pod: tooLarge },
    'TooLarge',
  ],
  [
    'a condition that a newer event contradicts',
    {
      resource: remembering('ScalingUp', 1),
      pod: tooLarge,
      events: [warning('FailedScaleUp', 'Node scale up failed')],
    },
    'TooLarge',
  ],
])('%s is not reported', (_case, observed, reason) => {
  expect(statusOf(observed).reason).toBe(reason);
});

test('a refusal in the same second as the start counts, since events have no finer time', () => {
  expect(statusOf({ events: [refusedPodEvent(QUOTA, { seconds: 0 })] }).reason).toBe('QuotaExceeded');
});

test.each([
  ['is kept while the cause lasts', remembering('QuotaExceeded', 1), true],
  ['is renewed for another cause', remembering('PodRefused', 1), false],
  ['is renewed at a new start', remembering('QuotaExceeded', -1), false],
])('the time of the condition %s', (_case, resource, kept) => {
  const { lastTransitionTime } = startFailureCondition(resource, statefulSet(), {
    reason: 'QuotaExceeded',
    message: '',
  });
  expect(lastTransitionTime === resource.status.conditions[0].lastTransitionTime).toBe(kept);
  expect(lastTransitionTime >= at(0)).toBe(true);
});

test('ordinary progress does not wake the controller', () => {
  const events = ['Scheduled', 'Pulling', 'Pulled', 'Started'].map((reason) => podEvent(reason, ''));
  expect(events.filter(mayExplainStartFailure)).toEqual([]);
});
