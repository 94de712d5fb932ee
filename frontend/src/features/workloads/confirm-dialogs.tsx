import { Content } from '@patternfly/react-core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Dialog } from '../../components/dialog';
import { listPath } from './kinds';
import { useWorkloadChange } from './queries';
import type { WorkloadDialogProps } from './rename-dialog';

export function InterruptDialog({
  kind,
  workload,
  onClose,
  action,
}: WorkloadDialogProps & { action: 'stop' | 'restart' }) {
  const change = useWorkloadChange(kind, workload.project);
  const verb = action === 'stop' ? 'Stop' : 'Restart';
  const confirm = () =>
    change.mutate({ method: 'POST', path: [workload.name, action] }, { onSuccess: onClose });
  return (
    <Dialog
      title={`${verb} ${kind.noun}?`}
      confirm={verb}
      onConfirm={confirm}
      onClose={onClose}
      busy={change.isPending}
      error={change.error?.message}
    >
      <Content component="p">
        <strong>{workload.displayName}</strong> is running. {kind.interruption}
      </Content>
    </Dialog>
  );
}

export function DeleteDialog({
  kind,
  workload,
  onClose,
  query,
  children,
}: WorkloadDialogProps & { query?: string; children?: ReactNode }) {
  const change = useWorkloadChange(kind, workload.project);
  const navigate = useNavigate();
  // Awaited, not a callback: the row, and this dialog with it, may be gone before the answer comes.
  const confirm = async () => {
    await change.mutateAsync({ method: 'DELETE', path: [workload.name], query });
    const list = listPath(kind, workload.project);
    if (location.pathname.startsWith(`${list}/`)) await navigate(list);
  };
  return (
    <Dialog
      danger
      title={`Delete ${kind.noun}?`}
      confirm="Delete"
      onConfirm={() => confirm().catch(() => undefined)}
      onClose={onClose}
      busy={change.isPending}
      error={change.error?.message}
    >
      <Content component="p">
        <strong>{workload.displayName}</strong> will be {workload.state === 'Stopped' ? '' : 'stopped and '}
        deleted.
      </Content>
      {children}
    </Dialog>
  );
}
