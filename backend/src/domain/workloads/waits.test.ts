// What a start or a stop says once it has taken too long.
import { describe, expect, test } from 'vitest';
import { mentioning } from '../../../test/support/mentioning';
import {
  at,
  cannotPull,
  container,
  edited,
  ending,
  locked,
  msAt,
  newPod,
  openDataHub,
  podEvent,
  readyPod,
  running,
  scheduledPod,
  statefulSet,
  statusOf,
  stoppedBy,
  unmountedPod,
  waiting,
  workbench,
} from '../../../test/support/observed';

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
