import type { Workbench } from '@slipway/shared/api/workbenches';
import type { Workload } from '@slipway/shared/api/workloads';
import { normalizeTime } from '@slipway/shared/time';
import { KEYS } from '../../../domain/keys/keys';
import { chosenIdleMinutes } from '../../../domain/workbenches/idle-rules';
import { workbenchKind, type Notebook } from '../../../domain/workbenches/notebook';
import type { ObservedWorkload } from '../../../domain/workloads/status';
import { mainContainer } from '../../../domain/workloads/workload-kind';
import { describeMounts } from './mounts';
import { describeSizing } from './sizing';
import { describeVariables } from './variables';

export function describeWorkbench(
  notebook: Notebook,
  common: Workload,
  { kind }: ObservedWorkload,
): Workbench {
  const spec = workbenchKind.podSpec(notebook);
  const container = mainContainer(workbenchKind, notebook, spec);
  return {
    ...common,
    ...describeSizing(notebook, container),
    ...describeMounts(spec, container),
    variables: describeVariables(notebook, container, kind.controller),
    idleMinutes: chosenIdleMinutes(notebook),
    keepUntil: normalizeTime(notebook.metadata.annotations?.[KEYS.keepUntil]) ?? null,
  };
}
