import { defineKind, StatefulSets } from '../../lib/kube/kinds';
import { namespaceOf, type Container, type PodSpec } from '../../lib/kube/objects';
import { slipwayController } from '../workloads/controllers/slipway';
import { reportsActivity } from '../workloads/idle';
import { mainContainer, setImageIn, type Resource, type WorkloadKind } from '../workloads/workload-kind';
import { idleLimitMs, maxIdleMs } from './idle-rules';

export interface Notebook extends Resource {
  spec?: { template?: { spec?: Partial<PodSpec> } };
}

export const Notebooks = defineKind<Notebook>('kubeflow.org/v1', 'Notebook', 'notebooks');

export const TOKEN_VARIABLE = 'JUPYTER_TOKEN';
/** The working directory of a Notebook that names none. */
export const KUBEFLOW_HOME = '/home/jovyan';

export const workbenchKind: WorkloadKind<Notebook> = {
  resource: Notebooks,
  collection: 'workbenches',
  noun: 'workbench',
  purpose: 'workbench',
  // A workbench gives shell access, so opening one requires the right to change it.
  openVerb: 'patch',
  controller: slipwayController(),
  child: StatefulSets,
  childName: (name) => name,
  podLabel: 'notebook-name',
  podSpec: ({ spec }) => ({ containers: [], ...spec?.template?.spec }),
  setImage: ({ spec }, container, image) => setImageIn(spec?.template?.spec, container, image),
  containerName: (name) => name,
  basePath: (notebook) => `/notebook/${namespaceOf(notebook)}/${notebook.metadata.name}`,
  defaultPort: 8888,
  // Uses the Pod's spec, so the GPU idle limit applies while the Pod has a GPU, whatever the Notebook now asks for.
  idleLimitMs: (notebook, settings, pod) =>
    !pod || !reportsActivity(pod) ? 0 : idleLimitMs(notebook, pod.spec, settings.workbenchIdle),
  maxKeepAliveMs: (pod, settings) => maxIdleMs(pod.spec, settings.workbenchIdle),
};

/** Returns a draft's pod spec and main container, to change in place. Adds them if a hand-written Notebook has none. */
export function editablePodSpec(draft: Notebook): { spec: PodSpec; container: Container } {
  const spec = workbenchKind.podSpec(draft);
  const container = mainContainer(workbenchKind, draft, spec) ?? { name: draft.metadata.name };
  if (spec.containers.length === 0) spec.containers = [container];
  draft.spec = { ...draft.spec, template: { ...draft.spec?.template, spec } };
  return { spec, container };
}
