import { conditionOf, type Pod, type Scalable } from '../../../lib/kube/objects';

/**
 * Whether a StatefulSet has a new template and is waiting for this Pod to be ready before it replaces the Pod. If the Pod
 * keeps crashing, that wait never ends.
 */
export function blocksRollingUpdate({ metadata, status }: Scalable, pod: Pod): boolean {
  return (
    status?.updateRevision !== undefined &&
    status.observedGeneration === metadata.generation &&
    pod.metadata.labels?.['controller-revision-hash'] !== status.updateRevision &&
    !pod.metadata.deletionTimestamp &&
    conditionOf(pod, 'Ready')?.status !== 'True'
  );
}
