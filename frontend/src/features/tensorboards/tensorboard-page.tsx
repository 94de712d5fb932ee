import { Label, Stack } from '@patternfly/react-core';
import type { RunState, Tensorboard } from '@slipway/shared/api/tensorboards';
import type { ReactNode } from 'react';
import { WorkloadDetailsPage } from '../workloads/details-page';
import { TENSORBOARD } from '../workloads/kinds';
import { WithWorkload } from '../workloads/with-workload';
import { TensorboardActions } from './tensorboard-actions';

const RUN_STATES: Record<RunState, ReactNode> = {
  Unknown: null,
  HasEvents: (
    <Label isCompact color="green">
      Has events
    </Label>
  ),
  NoEvents: <Label isCompact>No events yet</Label>,
  CannotRead: (
    <Label isCompact color="red">
      Cannot read
    </Label>
  ),
};

const Runs = ({ board: { runs, runStates } }: { board: Tensorboard }) => (
  <Stack hasGutter>
    {runs.map(({ name, location }, index) => (
      <div key={name}>
        {name} {RUN_STATES[runStates[index] ?? 'Unknown']}
        <div className="slip-subtle">{location}</div>
      </div>
    ))}
  </Stack>
);

export const TensorboardPage = () => (
  <WithWorkload kind={TENSORBOARD}>
    {(board) => (
      <WorkloadDetailsPage
        kind={TENSORBOARD}
        workload={board}
        actions={<TensorboardActions board={board} />}
        facts={{
          Version: board.version,
          Runs: <Runs board={board} />,
          'S3 endpoint': board.s3?.endpoint,
          'S3 Secret': board.s3?.secret,
        }}
      />
    )}
  </WithWorkload>
);
