import type { Workload } from '@slipway/shared/api/workloads';
import { FormDialog } from '../../components/form/form-dialog';
import type { WorkloadKind } from './kinds';
import { useEditWorkload } from './mutations';
import { NameFields } from './name-fields';

export interface WorkloadDialogProps<T extends Workload = Workload> {
  kind: WorkloadKind;
  workload: T;
  onClose: () => void;
}

export function RenameDialog({
  kind,
  workload: { project, name, displayName, description },
  onClose,
}: WorkloadDialogProps) {
  const edit = useEditWorkload(kind, { project, name });
  return (
    <FormDialog
      title={`Rename ${kind.noun}`}
      defaultValues={{ displayName, description }}
      save={(body) => edit.mutateAsync(body)}
      onClose={onClose}
    >
      <NameFields help="Its link stays the same, and nothing restarts." />
    </FormDialog>
  );
}
