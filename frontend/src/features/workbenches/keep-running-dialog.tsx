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
      title="Keep it running"
      defaultValues={{ keepUntil: toLocalInput(workbench.idleStopAt) }}
      save={save}
      onClose={onClose}
    >
      <Content component="p">
        A busy kernel or a terminal that prints keeps it running anyway. This is for keeping what is in
        memory.
      </Content>
      <TextField
        name="keepUntil"
        label="No idle stop before"
        type="datetime-local"
        help="Clear it to go back to the usual rule."
        autoFocus
      />
    </FormDialog>
  );
}
