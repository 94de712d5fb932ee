import type { State, Step, Workload } from '@slipway/shared/api/workloads';
import { conditionOf, type KubeEvent, type Pod, type Scalable } from '../../lib/kube/objects';
import type { ContainerImage } from './admit-images';
import { awaitsVolume, diagnoseHeldVolume, diagnosePod, outOfMemory, type Finding } from './diagnose';
import { BLOCKED, KEYS } from '../keys';
import { hasNewRequest, intentOf, isFromEarlierStart, readStartRecord } from './start-record';
import { startSteps } from './start-steps';
import { stopCause } from './stop';
import { troubleOf } from './start-failure';
import type { Holder } from './volume-holders';
import { isLocked, isStopped, mainStatus, type Resource, type WorkloadKind } from './workload-kind';

export interface Observed {
  kind: WorkloadKind;
  resource: Resource;
  child?: Scalable;
  pod?: Pod;
  /** What it runs, or ran last. */
  started: ContainerImage[];
  /** Whether an edit waits in an annotation. `resource` shows it as applied. */
  editPending: boolean;
  eventsOf: (object: Scalable | Pod) => KubeEvent[];
  /** The others that have its volumes attached. */
  holders: () => Holder[];
  mostOnOneNode: (resource: string) => number;
  now: number;
}

export type Status = Pick<Workload, 'state' | 'reason' | 'message' | 'nextStep' | 'steps'> & {
  /** When the status will change even if the cluster does not. */
  expiresAt?: number;
};

/** How long a step that is normally instant may take before it counts as stuck. */
const PATIENCE_MS = 20_000;

const WAITING_FOR: Record<Step['id'], string> = {
  accepted: 'Creating its Pod.',
  scheduled: 'Looking for a node with room.',
  pulled: 'Pulling the image. The first time can take a few minutes.',
  started: 'Starting the container.',
  ready: 'Waiting for it to answer.',
};

const status = (state: State, { reason, message, nextStep }: Finding, steps: Step[] = []): Status => ({
  state,
  reason,
  message,
  nextStep: nextStep ?? null,
  steps,
});

function stoppedStatus({ resource, pod }: Observed): Status {
  const { reason, message } = stopCause(resource);
  return pod
    ? status('Stopping', { reason: 'Stopping', message: `Shutting down. ${message}` })
    : status('Stopped', { reason, message, nextStep: 'Its files are kept. Start it to go on.' });
}

function beforePod(observed: Observed, acted: boolean): Status {
  const { kind, resource, child, pod, eventsOf, now } = observed;
  const steps = (failed: boolean) => startSteps({ events: [], failed });
  const { annotations, creationTimestamp = '' } = resource.metadata;
  const expiresAt = (Date.parse(annotations?.[KEYS.startRequest] ?? creationTimestamp) || 0) + PATIENCE_MS;

  if (
    !acted &&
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
        nextStep: `Ask an admin to check that ${kind.stock ? `the platform’s ${kind.resource.kind} controller` : 'Slipway’s controller'} is running.`,
      },
      steps(true),
    );
  }
  const refused = acted && child && !pod ? troubleOf(resource, child, pod, eventsOf) : undefined;
  if (refused) return status('Failed', refused, steps(true));
  const message = pod ? 'Waiting for its previous Pod to shut down.' : WAITING_FOR.accepted;
  return {
    ...status('Starting', { reason: 'Creating', message }, steps(false)),
    expiresAt: !acted && now < expiresAt ? expiresAt : undefined,
  };
}

export function workloadStatus(observed: Observed): Status {
  const { kind, resource, child, pod, eventsOf, now } = observed;
  if (isStopped(resource)) return stoppedStatus(observed);

  const record = readStartRecord(child);
  const main = mainStatus(kind, resource, pod);
  const working = main?.state?.running !== undefined;
  const blocked = conditionOf(resource, BLOCKED);
  if (blocked && !(working && !pod?.metadata.deletionTimestamp)) {
    const nextStep =
      blocked.reason === 'NotOffered'
        ? 'Choose another image, or ask an admin to offer this one.'
        : 'Correct what it names, or ask an admin.';
    return status(
      'Failed',
      { reason: blocked.reason ?? BLOCKED, message: blocked.message ?? '', nextStep },
      startSteps({ events: [], failed: true }),
    );
  }

  const editPending = record !== undefined && !working && record.intent !== intentOf(resource);
  const acted =
    child !== undefined && child.spec.replicas !== 0 && !hasNewRequest(resource, record) && !editPending;
  if (!acted || !pod || pod.metadata.deletionTimestamp || isFromEarlierStart(pod, child))
    return beforePod(observed, acted);

  const expiresAt = Date.parse(pod.metadata.creationTimestamp ?? '') + PATIENCE_MS;
  const trouble = troubleOf(resource, child, pod, eventsOf);
  const scaling = trouble?.reason === 'ScalingUp' ? trouble : undefined;
  const held = working ? undefined : diagnoseHeldVolume(pod, observed.holders());
  const finding = scaling
    ? undefined
    : (held ?? trouble ?? diagnosePod(pod, now < expiresAt, observed.mostOnOneNode));
  const steps = startSteps({
    pod,
    main,
    events: eventsOf(pod),
    failed: finding !== undefined,
  });
  if (finding) return status('Failed', finding, steps);
  if (scaling) return status('Starting', scaling, steps);

  const active = steps.find(({ progress }) => progress === 'active');
  const lastExit = main?.lastState?.terminated;
  if (!active && main && lastExit?.reason === 'OOMKilled')
    return status('Running', outOfMemory(pod, main.name, lastExit.finishedAt), steps);
  if (!active) return status('Running', { reason: 'Ready', message: 'Ready to open.' }, steps);
  if (awaitsVolume(pod))
    return {
      ...status('Starting', { reason: 'AwaitingVolume', message: 'Waiting for its volume.' }, steps),
      expiresAt,
    };
  return status('Starting', { reason: 'Starting', message: WAITING_FOR[active.id] }, steps);
}
