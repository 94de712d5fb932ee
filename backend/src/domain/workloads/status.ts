import type { State, Step, Workload } from '@slipway/shared/api/workloads';
import { conditionOf, type KubeEvent, type Pod, type Scalable } from '../../lib/kube/objects';
import { KEYS } from '../keys/keys';
import type { Timings } from '../timings';
import type { ContainerImage } from './admit-images';
import { START_BLOCKED_CONDITION } from './conditions';
import { diagnoseHeldVolume, diagnosePod, isWaitingForVolume, outOfMemory, type Diagnosis } from './diagnose';
import { startFailureOf } from './start-failure';
import { hasNewRequest, isFromEarlierStart, readStartRecord, specHash } from './start-record';
import { startSteps } from './start-steps';
import { stopCauseOf } from './start-stop';
import type { VolumeHolder } from './volume-holders';
import { isLocked, isStopped, mainStatus, type Resource, type WorkloadKind } from './workload-kind';

export interface ObservedWorkload {
  kind: WorkloadKind;
  resource: Resource;
  child?: Scalable;
  pod?: Pod;
  /** The images that the workload runs, or ran last. */
  started: ContainerImage[];
  /** Whether there is a pending edit. If so, `resource` has that edit applied. */
  editPending: boolean;
  eventsOf: (object: Scalable | Pod) => KubeEvent[];
  /** The other workloads that have this workload's volumes attached. */
  holders: () => VolumeHolder[];
  maxAllocatable: (resource: string) => number;
  now: number;
  timings: Timings;
}

export type Status = Pick<Workload, 'state' | 'reason' | 'message' | 'nextStep' | 'steps'> & {
  /** When the status will change even if the cluster does not. */
  expiresAt?: number;
};

const WAITING_FOR: Record<Step['id'], string> = {
  accepted: 'Creating the Pod.',
  scheduled: 'Looking for a node with room.',
  pulled: 'Pulling the image. The first time can take a few minutes.',
  started: 'Starting the container.',
  ready: 'Waiting for the server in the Pod to answer.',
};

const status = (state: State, { reason, message, nextStep }: Diagnosis, steps: Step[] = []): Status => ({
  state,
  reason,
  message,
  nextStep: nextStep ?? null,
  steps,
});

function stoppedStatus({ kind, resource, pod }: ObservedWorkload): Status {
  const { reason, message } = stopCauseOf(resource);
  return pod
    ? status('Stopping', { reason: 'Stopping', message: `Shutting down. ${message}` })
    : status('Stopped', {
        reason,
        message,
        nextStep: `The files are kept. Start the ${kind.noun} to use it again.`,
      });
}

function statusBeforePod(observed: ObservedWorkload, reconciled: boolean): Status {
  const { kind, resource, child, pod, eventsOf, now } = observed;
  const steps = (failed: boolean) => startSteps({ events: [], failed });
  const { annotations, creationTimestamp = '' } = resource.metadata;
  const expiresAt =
    (Date.parse(annotations?.[KEYS.startRequest] ?? creationTimestamp) || 0) +
    observed.timings.controllerGraceMs;

  if (
    !reconciled &&
    now >= expiresAt &&
    !isLocked(resource) &&
    (!child || hasNewRequest(resource, readStartRecord(child)))
  ) {
    const message = `No controller has acted on this ${kind.noun}.`;
    return status(
      'Failed',
      {
        reason: 'NoController',
        message,
        nextStep: `Ask an admin to check that ${kind.controller.title} is running.`,
      },
      steps(true),
    );
  }
  const refused = reconciled && child && !pod ? startFailureOf(resource, child, pod, eventsOf) : undefined;
  if (refused) return status('Failed', refused, steps(true));
  const message = pod ? 'Waiting for the previous Pod to shut down.' : WAITING_FOR.accepted;
  return {
    ...status('Starting', { reason: 'Creating', message }, steps(false)),
    expiresAt: !reconciled && now < expiresAt ? expiresAt : undefined,
  };
}

export function workloadStatus(observed: ObservedWorkload): Status {
  const { kind, resource, child, pod, eventsOf, now } = observed;
  if (isStopped(resource)) return stoppedStatus(observed);

  const record = readStartRecord(child);
  const main = mainStatus(kind, resource, pod);
  const mainRunning = main?.state?.running !== undefined;
  const blocked = conditionOf(resource, START_BLOCKED_CONDITION);
  if (blocked && !(mainRunning && !pod?.metadata.deletionTimestamp)) {
    const nextStep =
      blocked.reason === 'NotOffered'
        ? 'Choose another image, or ask an admin to offer this one.'
        : 'Fix this error, or ask an admin.';
    return status(
      'Failed',
      { reason: blocked.reason ?? START_BLOCKED_CONDITION, message: blocked.message ?? '', nextStep },
      startSteps({ events: [], failed: true }),
    );
  }

  const editPending = record !== undefined && !mainRunning && record.intent !== specHash(resource);
  const reconciled =
    child !== undefined && child.spec.replicas !== 0 && !hasNewRequest(resource, record) && !editPending;
  if (!reconciled || !pod || pod.metadata.deletionTimestamp || isFromEarlierStart(pod, child))
    return statusBeforePod(observed, reconciled);

  const expiresAt = Date.parse(pod.metadata.creationTimestamp ?? '') + observed.timings.volumeGraceMs;
  const startFailure = startFailureOf(resource, child, pod, eventsOf);
  const scaling = startFailure?.reason === 'ScalingUp' ? startFailure : undefined;
  const held = mainRunning ? undefined : diagnoseHeldVolume(pod, observed.holders());
  const diagnosis = scaling
    ? undefined
    : (held ??
      startFailure ??
      diagnosePod(pod, {
        noun: kind.noun,
        inGracePeriod: now < expiresAt,
        maxAllocatable: observed.maxAllocatable,
      }));
  const steps = startSteps({
    pod,
    main,
    events: eventsOf(pod),
    failed: diagnosis !== undefined,
  });
  if (diagnosis) return status('Failed', diagnosis, steps);
  if (scaling) return status('Starting', scaling, steps);

  const active = steps.find(({ progress }) => progress === 'active');
  const lastExit = main?.lastState?.terminated;
  if (!active && main && lastExit?.reason === 'OOMKilled')
    return status('Running', outOfMemory(pod, main.name, lastExit.finishedAt), steps);
  if (!active) return status('Running', { reason: 'Ready', message: 'Ready to open.' }, steps);
  if (isWaitingForVolume(pod))
    return {
      ...status(
        'Starting',
        { reason: 'AwaitingVolume', message: 'Waiting for a volume to be bound.' },
        steps,
      ),
      expiresAt,
    };
  return status('Starting', { reason: 'Starting', message: WAITING_FOR[active.id] }, steps);
}
