// Explains why a start is stuck, from the Pod's status. Status is preferred to events, because events expire.
import { formatAmount, formatBytes, parseQuantity } from '@slipway/shared/quantity';
import {
  allContainers,
  allContainerStatuses,
  conditionOf,
  type ContainerStatus,
  type Pod,
} from '../../lib/kube/objects';
import { podTotals } from '../../lib/kube/resources';
import type { Holder } from './volume-holders';

export interface Diagnosis {
  reason: string;
  message: string;
  nextStep?: string;
}

const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff', 'InvalidImageName', 'ErrImageNeverPull'];
const SETUP_FAILURES = ['CreateContainerConfigError', 'CreateContainerError', 'RunContainerError'];

export function outOfMemory(pod: Pod, name: string, at: string | undefined): Diagnosis {
  const limit = parseQuantity(
    allContainers(pod.spec).find((container) => container.name === name)?.resources?.limits?.memory,
  );
  const when = at ? ` on ${at.replace(/T(\d\d:\d\d).*/, ' at $1 UTC')}` : '';
  return {
    reason: 'OutOfMemory',
    message: `Container ${name} ran out of memory${when}${limit ? `, at its limit of ${formatBytes(limit)}` : ''}, and was restarted.`,
    nextStep: 'Choose a larger size, or load less at once.',
  };
}

function diagnoseContainer(
  pod: Pod,
  { name, state, lastState, ready, restartCount }: ContainerStatus,
): Diagnosis | undefined {
  const { reason = '', message = '' } = state?.waiting ?? {};
  if (PULL_FAILURES.includes(reason)) {
    return {
      reason: 'ImagePullFailed',
      message: `The image of container ${name} cannot be pulled. ${message}`.trim(),
      nextStep: 'The node keeps trying. If this lasts, choose another image or tell an admin.',
    };
  }
  const [, type, absent] = /^(secret|configmap) "(.*)" not found/.exec(message) ?? [];
  if (absent) {
    const noun = type === 'secret' ? 'Secret' : 'ConfigMap';
    return {
      reason: `Missing${noun}`,
      message: `It needs the ${noun} “${absent}”, which does not exist.`,
      nextStep: `Create the ${noun}, or edit the variables that refer to it.`,
    };
  }
  if (SETUP_FAILURES.includes(reason)) {
    return {
      reason: 'ContainerNotCreated',
      message: `Container ${name} cannot be set up: ${message}`,
      nextStep: 'Put right what it names, and the start goes on by itself.',
    };
  }
  // Also true in the moments between crashes, so that the state does not flicker.
  const looping = reason === 'CrashLoopBackOff' || (!ready && restartCount > 1);
  const exit = state?.terminated ?? (looping ? lastState?.terminated : undefined);
  const finishedInit =
    exit?.exitCode === 0 && pod.spec.initContainers?.some((container) => container.name === name);
  if (!exit || finishedInit) return undefined;
  if (exit.reason === 'OOMKilled') return outOfMemory(pod, name, exit.finishedAt);
  const lastLogLine = exit.message?.trim().split('\n').at(-1);
  return {
    reason: 'Crashed',
    message: `Container ${name} exited with code ${exit.exitCode}.${lastLogLine ? ` It said: ${lastLogLine}` : ''}`,
    nextStep: 'It is restarted by itself. If it keeps exiting, look at its logs or choose another image.',
  };
}

/** The scheduler marks a Pod unschedulable while its new claim is still being created and bound. */
export const isWaitingForVolume = (pod: Pod) =>
  /unbound .*PersistentVolumeClaims|persistentvolumeclaim .* not found/i.test(
    conditionOf(pod, 'PodScheduled')?.message ?? '',
  );

function diagnoseUnschedulable(
  pod: Pod,
  cause: string,
  maxAllocatable: (resource: string) => number,
): Diagnosis {
  const [resource = '', requested = 0] =
    [...podTotals(pod.spec, 'requests')].find(
      ([name, amount]) => cause.includes(`Insufficient ${name}`) && amount > maxAllocatable(name),
    ) ?? [];
  if (!resource)
    return {
      reason: 'Unschedulable',
      message: `No node can take it: ${cause}`,
      nextStep: 'It starts when room is free. Stop other work, or choose a smaller size.',
    };
  const message = `It asks for ${formatAmount(resource, requested)} of ${resource}, and no node has more than ${formatAmount(resource, maxAllocatable(resource))}.`;
  return { reason: 'TooLarge', message, nextStep: 'Edit it to ask for less. Waiting will not help.' };
}

export function diagnosePod(
  pod: Pod,
  inGracePeriod: boolean,
  maxAllocatable: (resource: string) => number,
): Diagnosis | undefined {
  if (pod.status?.phase === 'Failed') {
    return {
      reason: 'PodFailed',
      message: `The node ended the Pod: ${pod.status.message ?? pod.status.reason ?? 'it gave no reason.'}`,
      nextStep: 'Restart it.',
    };
  }
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.reason === 'Unschedulable') {
    const cause = scheduled.message?.replace(/\s*(no new claims to deallocate, )?preemption:.*$/s, '') ?? '';
    if (!isWaitingForVolume(pod)) return diagnoseUnschedulable(pod, cause, maxAllocatable);
    return inGracePeriod
      ? undefined
      : {
          reason: 'VolumeUnavailable',
          message: `A volume is not available: ${cause}`,
          nextStep: 'Ask an admin to check the volume and its storage class.',
        };
  }
  return allContainerStatuses(pod)
    .map((status) => diagnoseContainer(pod, status))
    .find(Boolean);
}

/** Finds a volume that another node has attached. The Pod's status does not say this, so the nodes are compared. */
export function diagnoseHeldVolume(pod: Pod, holders: Holder[]): Diagnosis | undefined {
  const { nodeName } = pod.spec;
  const exclusive = /ReadWriteOncePod/.test(conditionOf(pod, 'PodScheduled')?.message ?? '');
  const holder = holders.find(({ node }) => exclusive || (nodeName !== undefined && node !== nodeName));
  if (!holder || pod.status?.phase === 'Running') return undefined;
  return {
    reason: 'VolumeHeld',
    message: `The volume ${holder.claim} is held by the ${holder.kind.noun} ${holder.name}, on the node ${holder.node}.`,
    nextStep: `Stop that ${holder.kind.noun}, and the start goes on by itself.`,
  };
}
