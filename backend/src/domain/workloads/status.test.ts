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
  refusedPodEvent,
  running,
  scheduledPod,
  statefulSet,
  statusOf,
  terminated,
  unmountedPod,
  unschedulablePod,
  waiting,
  workbench,
} from '../../../test/support/observed';
import { tensorboardKind } from '../tensorboards/viewer';
import { workbenchKindFor } from '../workbenches/controllers';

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
const openDataHub = workbenchKindFor({ notebookController: 'open-data-hub' });
const locked = annotated({ [STOPPED]: 'odh-notebook-controller-lock' });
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

const kubeflow = workbenchKindFor({ notebookController: 'kubeflow' });
const startedAt = (seconds) => [
  { ...container(), env: [{ name: 'SLIPWAY_STARTED_AT', value: at(seconds) }] },
];
/** A restart at 100 s under Kubeflow's controller. `inTemplate` and `inPod` say which start each of them is from. */
const kubeflowRestart = ({ inTemplate = 0, inPod = 0, statuses = [running()], seconds }) => ({
  kind: kubeflow,
  resource: workbench({ annotations: { 'slipway.dev/start-request': at(100) }, containers: startedAt(100) }),
  child: { metadata: {}, spec: { replicas: 1, template: { spec: { containers: startedAt(inTemplate) } } } },
  pod: scheduledPod(statuses, { metadata: { annotations: {} }, spec: { containers: startedAt(inPod) } }),
  seconds,
});

test.each([
  ['just asked for', { seconds: 101 }, { state: 'Starting', reason: 'Creating', expiresAt: msAt(120) }],
  ['in the StatefulSet, and not yet in the Pod', { inTemplate: 100, seconds: 101 }, { state: 'Starting' }],
  [
    'done',
    { inTemplate: 100, inPod: 100, seconds: 200 },
    { state: 'Running', reason: 'Ready', overdue: false },
  ],
  [
    'not applied, while the previous Pod works',
    { seconds: 120 },
    {
      state: 'Running',
      reason: 'NoController',
      overdue: true,
      nextStep: expect.stringContaining('read its log'),
    },
  ],
  [
    'not applied, while the previous Pod is stuck',
    { seconds: 120, statuses: [waiting('ErrImagePull')] },
    { state: 'Failed', reason: 'NoController', nextStep: expect.stringContaining('read its log') },
  ],
])('a restart under Kubeflow’s controller: %s', (_case, restart, expected) => {
  expect(statusOf(kubeflowRestart(restart))).toMatchObject(expected);
});

test.each([
  ['just created', { child: undefined }, 'Starting', 'Creating'],
  ['a StatefulSet with no Pod yet', { seconds: 100 }, 'Starting', 'Creating'],
  ['a Pod that is not scheduled yet', { pod: newPod() }, 'Starting', 'Starting'],
  [
    'a container that does not answer yet',
    { pod: scheduledPod([running({ ready: false })]) },
    'Starting',
    'Starting',
  ],
  ['ready', { pod: readyPod() }, 'Running', 'Ready'],
  ['edited while it runs', { resource: edited, pod: readyPod() }, 'Running', 'Ready'],
  ['edited while it is stuck', { resource: edited, pod: cannotPull }, 'Starting', 'Creating'],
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
    { kind: openDataHub, resource: locked, child: undefined, seconds: 100 },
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

describe('every wait explains itself once it has lasted too long', () => {
  const probed = {
    ...container(),
    ports: [{ name: 'web', containerPort: 8888 }],
    readinessProbe: { httpGet: { path: '/api', port: 'web' } },
  };
  const silent = scheduledPod([running({ ready: false })], { spec: { containers: [probed] } });
  const busy = structuredClone(silent);
  busy.status.conditions[2].lastTransitionTime = at(9);
  const stopped = stoppedBy(9, 9);
  const scaledDown = statefulSet({ replicas: 0 });
  const finalizers = ['example.test/hold'];
  const deleted = {
    ...workbench(),
    metadata: { ...workbench().metadata, deletionTimestamp: at(9), finalizers },
  };
  const withInit = scheduledPod([waiting('PodInitializing')], {
    spec: { initContainers: [{ name: 'fetch' }] },
    status: { initContainerStatuses: [running({ name: 'fetch', ready: false })] },
  });

  test.each([
    [
      'a stop with no controller',
      { resource: stopped, pod: readyPod() },
      29,
      ['No controller', 'still runs'],
      'controller',
    ],
    [
      'a Pod that Kubernetes does not delete',
      { resource: stopped, child: scaledDown, pod: readyPod() },
      129,
      ['not deleted'],
      'kube-controller-manager',
    ],
    ['a Pod on a lost node', { resource: stopped, child: scaledDown, pod: ending }, 29, ['node-1'], 'node'],
    [
      'a Pod with a finalizer',
      { resource: stopped, pod: readyPod({ metadata: { deletionTimestamp: at(9), finalizers } }) },
      29,
      finalizers,
      'finalizer',
    ],
    ['a Notebook with a finalizer', { resource: deleted }, 29, finalizers, 'finalizer'],
    ['a start by kubectl with no controller', { child: scaledDown }, 20, ['No controller'], 'controller'],
    [
      'an edit of a stuck start with no controller',
      { resource: edited, pod: cannotPull },
      20,
      ['No controller'],
      'controller',
    ],
    [
      'Open Data Hub’s lock where it does not run',
      { resource: locked, child: undefined },
      20,
      ['lock', 'does not run'],
      'Restart',
    ],
    [
      'a lock that Open Data Hub does not remove',
      { kind: openDataHub, resource: locked },
      120,
      ['lock'],
      'odh-notebook-controller',
    ],
    ['a Pod that is not created', {}, 120, ['not created', '2 minutes'], 'kube-controller-manager'],
    ['the previous Pod on a lost node', { pod: ending }, 29, ['node-1'], 'node'],
    ['a Pod that is not scheduled', { pod: newPod() }, 120, ['scheduler'], 'queue'],
    [
      'a node that is not added',
      { pod: newPod(), events: [podEvent('TriggeredScaleUp', '')] },
      600,
      ['10 minutes'],
      'autoscaler',
    ],
    ['a pull', { pod: unmountedPod() }, 601, ['not been pulled'], 'node-1'],
    ['an init container', { pod: withInit }, 124, ['init container fetch'], 'log'],
    [
      'a container that does not start',
      { pod: unmountedPod(), events: [podEvent('Pulled', '', { containerName: 'work' })] },
      121,
      ['not started'],
      'events',
    ],
    [
      'a server that never answers',
      { pod: silent },
      124,
      ['GET /api', 'port 8888', '2 minutes'],
      'applies at once',
    ],
    ['a server that stops answering', { pod: busy }, 129, ['port 8888', 'busy'], 'Wait'],
  ])('%s', (_case, observed, seconds, facts, advice) => {
    expect(statusOf({ ...observed, seconds: seconds - 1 })).toMatchObject({
      overdue: false,
      expiresAt: msAt(seconds),
    });
    const status = statusOf({ ...observed, seconds });
    expect(status).toMatchObject({ message: mentioning(...facts), nextStep: mentioning(advice) });
    expect(status.overdue || status.state === 'Failed').toBe(true);
  });

  test('an init container is named from the start, also in the steps', () => {
    const { message, steps } = statusOf({ pod: withInit });
    expect([message, steps.find(({ progress }) => progress === 'active').label]).toEqual([
      mentioning('fetch'),
      mentioning('fetch'),
    ]);
  });
});

describe('advice can be followed', () => {
  const overQuota = (used) => [
    refusedPodEvent(
      `exceeded quota: q, requested: requests.memory=8Gi, used: requests.memory=${used}, limited: requests.memory=${used ? '10Gi' : '5Gi'}`,
    ),
  ];
  const withPath = { containers: [{ ...container(), env: [{ name: 'PATH', value: '/opt/tools:$PATH' }] }] };

  test.each([
    [
      'more than the whole quota',
      { events: overQuota(0) },
      /raise the project’s quota.*Waiting will not help/,
    ],
    ['more than is left of the quota', { events: overQuota('4Gi') }, /smaller size.*continues by itself/],
    [
      'a TensorBoard over quota',
      { kind: tensorboardKind, events: overQuota('4Gi') },
      /^(?!.*size)Stop other work/,
    ],
    [
      'a PATH that hides the command',
      { pod: scheduledPod([waiting('RunContainerError', 'executable file not found')], { spec: withPath }) },
      /variable PATH/,
    ],
    [
      'a PATH that makes the server exit',
      { pod: scheduledPod([terminated({ exitCode: 127 })], { spec: withPath }) },
      /variable PATH/,
    ],
  ])('%s', (_case, observed, advice) => {
    expect(statusOf(observed).nextStep).toMatch(advice);
  });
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
