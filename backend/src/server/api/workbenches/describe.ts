import type { Workbench } from '@slipway/shared/api/workbenches';
import type { Workload } from '@slipway/shared/api/workloads';
import { KEYS } from '../../../domain/keys/keys';
import { chosenIdleMinutes } from '../../../domain/workbenches/idle-rules';
import { workbenchKind, type Notebook } from '../../../domain/workbenches/notebook';
import { mainContainer } from '../../../domain/workloads/workload-kind';
import { describeMounts } from './mounts';
import { describeSizing } from './sizing';
import { describeVariables } from './variables';

export function describeWorkbench(notebook: Notebook, common: Workload): Workbench {
  const spec = workbenchKind.podSpec(notebook);
  const container = mainContainer(workbenchKind, notebook, spec);
  return {
    ...common,
    ...describeSizing(notebook, container),
    ...describeMounts(spec, container),
    variables: describeVariables(notebook.metadata.name, container),
    idleMinutes: chosenIdleMinutes(notebook),
    keepUntil: notebook.metadata.annotations?.[KEYS.keepUntil] ?? null,
  };
}
