import { Content } from '@patternfly/react-core';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { DeleteDialog } from '../workloads/confirm-dialogs';
import { WORKBENCH } from '../workloads/kinds';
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
  return (
    <WorkloadActions kind={WORKBENCH} workload={workbench} compact={compact} DeleteDialog={DeleteWorkbench} />
  );
}
