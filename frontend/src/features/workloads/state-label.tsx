import { Label, Spinner, type LabelProps } from '@patternfly/react-core';
import { StopIcon } from '@patternfly/react-icons';
import type { State } from '@slipway/shared/api/workloads';

const spinner = <Spinner size="sm" aria-hidden />;

const LABEL_PROPS: Record<State, LabelProps> = {
  Starting: { color: 'blue', icon: spinner },
  Running: { status: 'success' },
  Stopping: { color: 'grey', icon: spinner },
  Stopped: { color: 'grey', icon: <StopIcon /> },
  Failed: { status: 'danger' },
};

export const StateLabel = ({ state }: { state: State }) => <Label {...LABEL_PROPS[state]}>{state}</Label>;
