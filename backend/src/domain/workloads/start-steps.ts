import type { Step } from '@slipway/shared/api/workloads';
import { eventTime, latestEvent } from '../../lib/kube/events';
import {
  conditionOf,
  hasStarted,
  type ContainerStatus,
  type KubeEvent,
  type Pod,
} from '../../lib/kube/objects';

interface Progress {
  pod?: Pod;
  main?: ContainerStatus;
  /** The Pod's events. */
  events: KubeEvent[];
  failed: boolean;
}

/** The init container that the Pod is running or retrying, if any. A sidecar is done once it has started. */
export const unfinishedInitContainer = (pod: Pod | undefined) =>
  pod?.status?.phase === 'Pending'
    ? pod.status.initContainerStatuses?.find(
        (status) =>
          hasStarted(status) &&
          status.state?.terminated?.exitCode !== 0 &&
          pod.spec.initContainers?.find(({ name }) => name === status.name)?.restartPolicy !== 'Always',
      )
    : undefined;

/** The steps of a start, each from what the cluster reported. A later step that is done implies the earlier ones. */
export function startSteps({ pod, main, events, failed }: Progress): Step[] {
  const ofMain = events.filter(
    ({ involvedObject: { fieldPath } }) => fieldPath === `spec.containers{${main?.name ?? ''}}`,
  );
  const passed = (type: string) => {
    const condition = conditionOf(pod, type);
    return condition?.status === 'True' ? condition.lastTransitionTime : undefined;
  };
  const pulled = latestEvent(ofMain, 'Pulled');
  const init = unfinishedInitContainer(pod);
  const initStartedAt = (init?.lastState?.terminated ?? init?.state?.terminated ?? init?.state?.running)
    ?.startedAt;
  const latestMessage = (from: KubeEvent[], ...reasons: string[]) => latestEvent(from, ...reasons)?.message;

  const steps: Omit<Step, 'progress'>[] = [
    { id: 'accepted', label: 'Create the Pod', at: pod?.metadata.creationTimestamp },
    {
      id: 'scheduled',
      label: 'Find a node',
      at: passed('PodScheduled'),
      detail: latestMessage(events, 'Scheduled', 'TriggeredScaleUp'),
    },
    {
      id: 'pulled',
      label: 'Pull the image',
      at: pulled ? eventTime(pulled) : initStartedAt,
      detail: latestMessage(ofMain, 'Pulling', 'Pulled'),
    },
    {
      id: 'started',
      label: init ? `Run the init container ${init.name}` : 'Start the container',
      at: main?.state?.running?.startedAt,
      detail: latestMessage(ofMain, 'Started'),
    },
    { id: 'ready', label: 'Wait for the server', at: main?.ready ? passed('Ready') : undefined },
  ];
  const next = steps.findLastIndex(({ at }) => at !== undefined) + 1;
  return steps.map((step, index) => ({
    ...step,
    progress: index < next ? 'done' : index > next ? 'waiting' : failed ? 'failed' : 'active',
  }));
}
