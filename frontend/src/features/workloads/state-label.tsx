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

/** An overdue start or stop shows a warning in place of the spinner. */
export const StateLabel = ({ state, overdue }: { state: State; overdue?: boolean }) => (
  <Label {...(overdue ? { status: 'warning' } : LABEL_PROPS[state])}>{state}</Label>
);
