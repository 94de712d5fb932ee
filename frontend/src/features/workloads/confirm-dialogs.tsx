import { Alert, Content } from '@patternfly/react-core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Dialog } from '../../components/dialog';
import { listPath } from './kinds';
import { useEditWorkload, useLifecycleAction, useWorkloadMutation } from './mutations';
import type { WorkloadDialogProps } from './rename-dialog';

export function StopOrRestartDialog({
  kind,
  workload,
  onClose,
  action,
}: WorkloadDialogProps & { action: 'stop' | 'restart' }) {
  const mutation = useLifecycleAction(kind, workload);
  const verb = action === 'stop' ? 'Stop' : 'Restart';
  const confirm = () => mutation.mutate(action, { onSuccess: onClose });
  return (
    <Dialog
      title={`${verb} ${kind.noun}?`}
      confirmLabel={verb}
      onConfirm={confirm}
      onClose={onClose}
      busy={mutation.isPending}
      error={mutation.error?.message}
    >
      <Content component="p">
        <strong>{workload.displayName}</strong> is running. {kind.stopWarning}
      </Content>
    </Dialog>
  );
}

export function DeleteDialog({
  kind,
  workload,
  onClose,
  mutationFn,
  children,
}: WorkloadDialogProps & { mutationFn: () => Promise<unknown>; children?: ReactNode }) {
  const mutation = useWorkloadMutation(kind, workload.project, mutationFn);
  const navigate = useNavigate();
  // An `onSuccess` callback might never run: the event stream can unmount the row and this dialog before the
  // response.
  const confirm = async () => {
    await mutation.mutateAsync();
    const list = listPath(kind, workload.project);
    if (location.pathname.startsWith(`${list}/`)) await navigate(list);
  };
  return (
    <Dialog
      danger
      title={`Delete ${kind.noun}?`}
      confirmLabel="Delete"
      onConfirm={() => confirm().catch(() => undefined)}
      onClose={onClose}
      busy={mutation.isPending}
      error={mutation.error?.message}
    >
      <Content component="p">
        <strong>{workload.displayName}</strong> will be {workload.state === 'Stopped' ? '' : 'stopped and '}
        deleted.
      </Content>
      {children}
    </Dialog>
  );
}

/** Shown when a start is refused only because of the pinned build. */
export function UnpinDialog({ kind, workload, onClose, cause }: WorkloadDialogProps & { cause: string }) {
  const edit = useEditWorkload(kind, workload);
  const isRunning = workload.state === 'Running';
  return (
    <Dialog
      title="Pinned build cannot be used"
      confirmLabel={isRunning ? 'Unpin and restart' : 'Unpin and start'}
      onConfirm={() => edit.mutate({ pinnedDigest: null, restart: true }, { onSuccess: onClose })}
      onClose={onClose}
      busy={edit.isPending}
      error={edit.error?.message}
    >
      <Alert isInline variant="warning" component="p" title={cause} />
      <Content component="p">
        Without the pin, <strong>{workload.displayName}</strong> uses the newest build of{' '}
        <code>{workload.imageSelection}</code>. {isRunning && kind.stopWarning}
      </Content>
    </Dialog>
  );
}
