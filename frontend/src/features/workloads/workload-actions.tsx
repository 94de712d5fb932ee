import { Button, Flex } from '@patternfly/react-core';
import { ExternalLinkAltIcon } from '@patternfly/react-icons';
import type { Workload } from '@slipway/shared/api/workloads';
import { useState, type ComponentType } from 'react';
import { ApiError } from '@slipway/shared/client/api-error';
import { ActionMenu, type Action } from '../../components/action-menu';
import { Dialog } from '../../components/dialog';
import { Explained } from '../../components/explained';
import { onDemand } from '../../components/on-demand';
import { useRefusal } from '../projects/rights';
import { InterruptDialog } from './confirm-dialogs';
import { isDown, type WorkloadKind } from './kinds';
import { useLifecycleAction } from './mutations';
import type { WorkloadDialogProps } from './rename-dialog';

const RenameDialog = onDemand(async () => (await import('./rename-dialog')).RenameDialog);
const UpgradeDialog = onDemand(async () => (await import('./image-dialogs')).UpgradeDialog);
const BuildsDialog = onDemand(async () => (await import('./image-dialogs')).BuildsDialog);

interface Props<T extends Workload> {
  kind: WorkloadKind;
  workload: T;
  /** In a table row, where the buttons are quieter. */
  compact?: boolean;
  /** Whether those who may only view the project may open it. */
  openToViewers?: boolean;
  extra?: Action[];
  DeleteDialog: ComponentType<WorkloadDialogProps<T>>;
}

export function WorkloadActions<T extends Workload>({
  kind,
  workload,
  compact,
  openToViewers,
  extra = [],
  DeleteDialog,
}: Props<T>) {
  const [dialog, setDialog] = useState<
    'stop' | 'restart' | 'rename' | 'delete' | 'upgrade' | 'pin' | 'back'
  >();
  const mutation = useLifecycleAction(kind, workload);
  const mayNot = useRefusal(workload.project);
  const readOnly = mayNot(kind.collection, 'patch');
  const { displayName, state, url, turnedOff } = workload;
  const fixed = readOnly ?? turnedOff?.lifeCycle;
  const cannotPin = readOnly ?? turnedOff?.pin;
  const stopped = isDown(workload);
  const size = compact ? 'sm' : undefined;
  const cannotOpen =
    (openToViewers
      ? mayNot(kind.collection, 'get')
      : readOnly &&
        'Opening a workbench gives a shell, which takes the role of editor. Ask a project admin.') ??
    (state === 'Running' ? undefined : 'It can be opened once it is running.');

  const act = (action: 'start' | 'stop' | 'restart') => {
    if (action !== 'start' && state === 'Running' && kind.interruption) setDialog(action);
    else mutation.mutate(action);
  };
  const refusal =
    mutation.error instanceof ApiError
      ? mutation.error.fields.find(({ field }) => field === 'imageSelection')?.message
      : undefined;
  const dialogProps = { kind, workload, onClose: () => setDialog(undefined) };
  const link = cannotOpen
    ? {}
    : ({ component: 'a', href: url, target: '_blank', rel: 'noopener noreferrer' } as const);

  return (
    <Flex
      gap={{ default: 'gapSm' }}
      flexWrap={{ default: 'nowrap' }}
      alignItems={{ default: 'alignItemsCenter' }}
    >
      <Explained reason={cannotOpen}>
        <Button
          {...link}
          size={size}
          aria-label={`Open ${displayName}`}
          isAriaDisabled={!!cannotOpen}
          icon={<ExternalLinkAltIcon />}
          iconPosition="end"
        >
          Open
        </Button>
      </Explained>
      <Explained reason={fixed}>
        <Button
          variant="secondary"
          size={size}
          aria-label={`${stopped ? 'Start' : 'Stop'} ${displayName}`}
          isAriaDisabled={!!fixed || mutation.isPending}
          onClick={() => act(stopped ? 'start' : 'stop')}
        >
          {stopped ? 'Start' : 'Stop'}
        </Button>
      </Explained>
      <ActionMenu
        label={`More actions for ${displayName}`}
        actions={[
          ...extra,
          { title: 'Rename', run: () => setDialog('rename'), disabled: readOnly },
          {
            title: 'Restart',
            run: () => act('restart'),
            disabled: fixed ?? (stopped ? 'It is stopped.' : undefined),
          },
          { title: 'Upgrade the image', run: () => setDialog('upgrade'), disabled: fixed },
          { title: 'Pin a build', run: () => setDialog('pin'), disabled: cannotPin },
          {
            title: 'Go back to the previous build',
            run: () => setDialog('back'),
            disabled:
              cannotPin ?? (workload.previousDigest ? undefined : 'It has run no other build of this tag.'),
          },
          {
            title: 'Delete',
            run: () => setDialog('delete'),
            disabled: mayNot(kind.collection, 'delete'),
            danger: true,
          },
        ]}
      />
      {(dialog === 'stop' || dialog === 'restart') && <InterruptDialog {...dialogProps} action={dialog} />}
      {dialog === 'rename' && <RenameDialog {...dialogProps} />}
      {dialog === 'delete' && <DeleteDialog {...dialogProps} />}
      {dialog === 'upgrade' && <UpgradeDialog {...dialogProps} />}
      {(dialog === 'pin' || dialog === 'back') && <BuildsDialog {...dialogProps} back={dialog === 'back'} />}
      {refusal && <UpgradeDialog {...dialogProps} refusal={refusal} onClose={mutation.reset} />}
      {mutation.error && !refusal && (
        <Dialog danger title={`Could not ${mutation.variables} it`} onClose={mutation.reset}>
          {mutation.error.message}
        </Dialog>
      )}
    </Flex>
  );
}
