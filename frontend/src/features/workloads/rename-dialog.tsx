import type { Workload } from '@slipway/shared/api/workloads';
import { FormProvider, useForm } from 'react-hook-form';
import { Dialog } from '../../components/dialog';
import { useSubmit } from '../../components/form/use-submit';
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
  const form = useForm({ defaultValues: { displayName, description } });
  const change = useWorkloadChange(kind, project);
  const { submit, busy, error } = useSubmit(form, async (body) => {
    await change.mutateAsync({ method: 'PATCH', path: [name], body });
    onClose();
  });
  return (
    <FormProvider {...form}>
      <Dialog
        title={`Rename ${kind.noun}`}
        confirm="Save"
        onConfirm={submit}
        onClose={onClose}
        busy={busy}
        error={error}
      >
        <NameFields help="Its link stays the same, and nothing restarts." />
      </Dialog>
    </FormProvider>
  );
}
