// Notebooks that Kubeflow's or Open Data Hub's controller runs.
import { KEYS } from '../keys/keys';
import type { Platform } from '../platform';
import { annotate } from '../workloads/annotate';
import type { WorkloadKind } from '../workloads/workload-kind';
import { editablePodSpec, workbenchKind, type Notebook } from './notebook';

const SIDECAR = 'kube-rbac-proxy';
/** A new value changes the pod spec, which is the only restart that both controllers know. */
export const START_VARIABLE = 'SLIPWAY_STARTED_AT';

/** Open Data Hub's webhook overwrites the sidecar and the service account at every write, so they are never the author's. */
function podSpecWithoutSidecar(notebook: Notebook) {
  const spec = workbenchKind.podSpec(notebook);
  if (!/^(1|t|T|true|TRUE|True)$/.test(notebook.metadata.annotations?.[KEYS.injectAuth] ?? '')) return spec;
  const injected = spec.containers.find(({ name }) => name === SIDECAR);
  const { serviceAccountName: account } = spec;
  return {
    ...spec,
    containers: spec.containers.filter((container) => container !== injected),
    serviceAccountName: account === notebook.metadata.name ? undefined : account,
  };
}

export function workbenchKindFor({ notebookController, platformUrl }: Platform): WorkloadKind<Notebook> {
  if (notebookController === 'slipway') return workbenchKind;
  const isOpenDataHub = notebookController === 'open-data-hub';
  return {
    ...workbenchKind,
    podSpec: isOpenDataHub ? podSpecWithoutSidecar : (notebook) => workbenchKind.podSpec(notebook),
    idleLimitMs: () => 0,
    externalController: {
      resolves: isOpenDataHub,
      platformUrl,
      turnedOff: {
        idleStop: 'On this cluster, the platform’s own culler stops idle workbenches.',
        pin: isOpenDataHub
          ? 'Open Data Hub takes the tag’s newest build at every start, so a pin would not hold.'
          : undefined,
      },
      markStart(draft, at) {
        const { container } = editablePodSpec(draft);
        container.env = [
          ...(container.env?.filter(({ name }) => name !== START_VARIABLE) ?? []),
          { name: START_VARIABLE, value: at },
        ];
      },
    },
  };
}

/** Fits a new Notebook to Open Data Hub, whose sidecar signs people in and needs the account's token for it. */
export function requestAuthSidecar(notebook: Notebook): void {
  annotate(notebook, { [KEYS.injectAuth]: 'true' });
  delete editablePodSpec(notebook).spec.automountServiceAccountToken;
}
