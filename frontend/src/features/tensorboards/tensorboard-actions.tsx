import { Content } from '@patternfly/react-core';
import type { Tensorboard } from '@slipway/shared/api/tensorboards';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import { useRefusal } from '../projects/rights';
import { DeleteDialog } from '../workloads/confirm-dialogs';
import { pagePath, TENSORBOARD } from '../workloads/kinds';
import type { WorkloadDialogProps } from '../workloads/rename-dialog';
import { WorkloadActions } from '../workloads/workload-actions';

function DeleteTensorboard(props: WorkloadDialogProps<Tensorboard>) {
  const { project, name } = props.workload;
  const deleteTensorboard = () =>
    api.request('DELETE /api/v1/projects/{project}/tensorboards/{name}', { params: { project, name } });
  return (
    <DeleteDialog {...props} mutationFn={deleteTensorboard}>
      <Content component="p">The runs that it shows are not touched.</Content>
    </DeleteDialog>
  );
}

export function TensorboardActions({ board, compact }: { board: Tensorboard; compact?: boolean }) {
  const navigate = useNavigate();
  const extra = [
    { title: 'Copy link', run: () => void navigator.clipboard.writeText(board.url) },
    {
      title: 'Edit',
      run: () => void navigate(`${pagePath(TENSORBOARD, board)}/edit`),
      disabled: useRefusal(board.project)('tensorboards', 'patch') ?? board.turnedOff?.lifeCycle,
    },
  ];
  return (
    <WorkloadActions
      kind={TENSORBOARD}
      workload={board}
      compact={compact}
      openToViewers
      extra={extra}
      DeleteDialog={DeleteTensorboard}
    />
  );
}
