import { Label, Spinner, type LabelProps } from '@patternfly/react-core';
import { StopIcon } from '@patternfly/react-icons';
import type { State } from '@slipway/shared/api/workloads';

const busy = <Spinner size="sm" aria-hidden />;

const LOOKS: Record<State, LabelProps> = {
  Starting: { color: 'blue', icon: busy },
  Running: { status: 'success' },
  Stopping: { color: 'grey', icon: busy },
  Stopped: { color: 'grey', icon: <StopIcon /> },
  Failed: { status: 'danger' },
};

export const StateLabel = ({ state }: { state: State }) => <Label {...LOOKS[state]}>{state}</Label>;
