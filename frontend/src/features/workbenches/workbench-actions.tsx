import { Checkbox } from '@patternfly/react-core';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client';
import { onDemand } from '../../components/on-demand';
import { useRefusal } from '../projects/rights';
import { DeleteDialog } from '../workloads/confirm-dialogs';
import { createPath, pagePath, TENSORBOARD, WORKBENCH } from '../workloads/kinds';
import type { WorkloadDialogProps } from '../workloads/rename-dialog';
import { WorkloadActions } from '../workloads/workload-actions';

function DeleteWorkbench(props: WorkloadDialogProps<Workbench>) {
  const [withVolume, setWithVolume] = useState(false);
  const { project, name, homeVolume } = props.workload;
  const deleteWorkbench = () =>
    api.request('DELETE /api/v1/projects/{project}/workbenches/{name}', {
      params: { project, name },
      query: { deleteVolume: String(withVolume) },
    });
  return (
    <DeleteDialog {...props} mutationFn={deleteWorkbench}>
      {homeVolume && (
        <Checkbox
          id="delete-volume"
          label={`Also delete the volume ${homeVolume}`}
          description={
            withVolume
              ? 'Every file in its home folder will be lost.'
              : 'Otherwise its files are kept, under Storage.'
          }
          isChecked={withVolume}
          onChange={(_event, checked) => setWithVolume(checked)}
        />
      )}
    </DeleteDialog>
  );
}

const KeepRunningDialog = onDemand(async () => (await import('./keep-running-dialog')).KeepRunningDialog);

export function WorkbenchActions({ workbench, compact }: { workbench: Workbench; compact?: boolean }) {
  const { project, displayName, homeVolume, idleStopAt } = workbench;
  const navigate = useNavigate();
  const [keeping, setKeeping] = useState(false);
  const refusal = useRefusal(project);
  const readOnly = refusal('workbenches', 'patch');
  const board = `${createPath(TENSORBOARD, project)}?${new URLSearchParams({ volume: homeVolume ?? '', name: displayName }).toString()}`;
  const extra = [
    { title: 'Edit', run: () => void navigate(`${pagePath(WORKBENCH, workbench)}/edit`), disabled: readOnly },
    {
      title: 'Clone',
      run: () => void navigate(`${pagePath(WORKBENCH, workbench)}/clone`),
      disabled: refusal('workbenches', 'create'),
    },
    {
      title: 'Open in TensorBoard',
      run: () => void navigate(board),
      disabled:
        refusal('tensorboards', 'create') ?? (homeVolume ? undefined : 'It has no home volume to read from.'),
    },
    ...(idleStopAt
      ? [{ title: 'Keep running until…', run: () => setKeeping(true), disabled: readOnly }]
      : []),
  ];
  return (
    <>
      <WorkloadActions
        kind={WORKBENCH}
        workload={workbench}
        compact={compact}
        extra={extra}
        DeleteDialog={DeleteWorkbench}
      />
      {keeping && <KeepRunningDialog workbench={workbench} onClose={() => setKeeping(false)} />}
    </>
  );
}
