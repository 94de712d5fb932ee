import { defineKind, StatefulSets } from '../kube/kinds';
import { namespaceOf, type PodSpec } from '../kube/objects';
import type { Resource, WorkloadKind } from '../workloads/workload-kind';

export interface Notebook extends Resource {
  spec?: { template?: { spec?: Partial<PodSpec> } };
}

export const Notebooks = defineKind<Notebook>('kubeflow.org/v1', 'Notebook', 'notebooks');

export const SIZE = 'notebooks.opendatahub.io/last-size-selection';
export const TOKEN_VARIABLE = 'JUPYTER_TOKEN';
/** The working directory of a Notebook that names none. */
export const KUBEFLOW_HOME = '/home/jovyan';

export const workbenchKind: WorkloadKind<Notebook> = {
  resource: Notebooks,
  collection: 'workbenches',
  noun: 'workbench',
  purpose: 'workbench',
  // A workbench is a shell, so opening one takes the right to change it.
  openVerb: 'patch',
  child: StatefulSets,
  childName: (name) => name,
  podLabel: 'notebook-name',
  podSpec: ({ spec }) => ({ containers: [], ...spec?.template?.spec }),
  containerName: (name) => name,
  basePath: (notebook) => `/notebook/${namespaceOf(notebook)}/${notebook.metadata.name}`,
  defaultPort: 8888,
  idleLimitMs: () => 0,
};

/** Kubeflow's way to say that the program serves at `/`, as code-server does, and not under its base path. */
export const REWRITE_URI = 'notebooks.kubeflow.org/http-rewrite-uri';
