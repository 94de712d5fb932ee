import type { Workbench } from '@slipway/shared/api/workbenches';
import type { Workload } from '@slipway/shared/api/workloads';
import { mainContainer } from '../workloads/workload-kind';
import { KUBEFLOW_HOME, SIZE, workbenchKind, type Notebook } from './notebook';

/** Hand-written quantities may be numbers. */
const asText = (amounts: Record<string, unknown> = {}) =>
  Object.fromEntries(Object.entries(amounts).map(([key, value]) => [key, String(value)]));

export function describeWorkbench(notebook: Notebook, common: Workload): Workbench {
  const spec = workbenchKind.podSpec(notebook);
  const container = mainContainer(workbenchKind, notebook, spec);
  const home = container?.volumeMounts?.find(
    ({ mountPath }) => mountPath.replace(/\/$/, '') === (container.workingDir ?? KUBEFLOW_HOME),
  );
  return {
    ...common,
    size: notebook.metadata.annotations?.[SIZE] ?? null,
    resources: {
      requests: asText(container?.resources?.requests),
      limits: asText(container?.resources?.limits),
    },
    homeVolume:
      spec.volumes?.find(({ name }) => name === home?.name)?.persistentVolumeClaim?.claimName ?? null,
  };
}
