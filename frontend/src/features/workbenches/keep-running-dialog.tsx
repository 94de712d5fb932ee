import { Content } from '@patternfly/react-core';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { FormDialog } from '../../components/form/form-dialog';
import { TextField } from '../../components/form/text-field';
import { fromLocalInput, toLocalInput } from '../../components/time';
import { useEditWorkbench } from '../workloads/mutations';

export function KeepRunningDialog({ workbench, onClose }: { workbench: Workbench; onClose: () => void }) {
  const edit = useEditWorkbench(workbench.project);
  const save = ({ keepUntil }: { keepUntil: string }) =>
    edit.mutateAsync({ name: workbench.name, body: { keepUntil: fromLocalInput(keepUntil) ?? null } });
  return (
    <FormDialog
      title="Keep running"
      defaultValues={{ keepUntil: toLocalInput(workbench.idleStopAt) }}
      save={save}
      onClose={onClose}
    >
      <Content component="p">
        Use this to keep variables in memory while the workbench is idle. A busy kernel or terminal output
        already keeps it running.
      </Content>
      <TextField
        name="keepUntil"
        label="Keep running until"
        type="datetime-local"
        help="Clear this field to use the normal idle time again."
        autoFocus
      />
    </FormDialog>
  );
}
