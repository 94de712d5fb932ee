import type { Workload } from '@slipway/shared/api/workloads';
import { FormDialog } from '../../components/form/form-dialog';
import type { WorkloadKind } from './kinds';
import { NameFields } from './name-fields';
import { useWorkloadChange } from './queries';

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
  const change = useWorkloadChange(kind, project);
  return (
    <FormDialog
      title={`Rename ${kind.noun}`}
      defaultValues={{ displayName, description }}
      save={(body) => change.mutateAsync({ method: 'PATCH', path: [name], body })}
      onClose={onClose}
    >
      <NameFields help="Its link stays the same, and nothing restarts." />
    </FormDialog>
  );
}
