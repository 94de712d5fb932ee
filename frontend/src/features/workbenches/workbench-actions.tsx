import { Content } from '@patternfly/react-core';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { useNavigate } from 'react-router';
import { readOnlyReason, useProject } from '../projects/queries';
import { DeleteDialog } from '../workloads/confirm-dialogs';
import { createPath, TENSORBOARD, WORKBENCH } from '../workloads/kinds';
import type { WorkloadDialogProps } from '../workloads/rename-dialog';
import { WorkloadActions } from '../workloads/workload-actions';

const DeleteWorkbench = (props: WorkloadDialogProps<Workbench>) => (
  <DeleteDialog {...props}>
    {props.workload.homeVolume && (
      <Content component="p">
        Its files stay on the volume <code>{props.workload.homeVolume}</code>.
      </Content>
    )}
  </DeleteDialog>
);

export function WorkbenchActions({ workbench, compact }: { workbench: Workbench; compact?: boolean }) {
  const navigate = useNavigate();
  const readOnly = readOnlyReason(useProject());
  const { project, displayName, homeVolume } = workbench;
  const board = `${createPath(TENSORBOARD, project)}?${new URLSearchParams({ volume: homeVolume ?? '', name: displayName }).toString()}`;
  const extra = [
    {
      title: 'Open in TensorBoard',
      run: () => void navigate(board),
      disabled: readOnly ?? (homeVolume ? undefined : 'It has no home volume to read from.'),
    },
  ];
  return (
    <WorkloadActions
      kind={WORKBENCH}
      workload={workbench}
      compact={compact}
      extra={extra}
      DeleteDialog={DeleteWorkbench}
    />
  );
}
