import { Content } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Volume } from '@slipway/shared/api/volumes';
import type { Workbench } from '@slipway/shared/api/workbenches';
import { useState } from 'react';
import { api } from '../../api/client';
import { ActionMenu } from '../../components/action-menu';
import { CheckboxField } from '../../components/form/checkbox-field';
import { FormDialog } from '../../components/form/form-dialog';
import { SelectField } from '../../components/form/select-field';
import { TextField } from '../../components/form/text-field';
import { useProject } from '../projects/queries';
import { useDenialReason } from '../projects/permissions';
import { WORKBENCH } from '../workloads/kinds';
import { useEditWorkbench } from '../workloads/mutations';
import { workloadsQuery } from '../workloads/queries';
import { useVolumeMutation } from './queries';

const RESTART_HINT = 'A running workbench gets the change at its next restart.';
const options = (workbenches: Workbench[]) =>
  workbenches.map(({ name, displayName }) => ({ value: name, label: displayName }));

export function VolumeActions({ volume: { name, displayName, size, orphaned } }: { volume: Volume }) {
  const { name: project } = useProject();
  const [dialog, setDialog] = useState<'attach' | 'detach' | 'expand' | 'delete'>();
  const denialReason = useDenialReason(project);
  const editDenied = denialReason('workbenches', 'patch');
  const params = { project, name };
  const expandVolume = useVolumeMutation(project, (body: { size: string }) =>
    api.request('PATCH /api/v1/projects/{project}/volumes/{name}', { params, body }),
  );
  const deleteVolume = useVolumeMutation(project, () =>
    api.request('DELETE /api/v1/projects/{project}/volumes/{name}', { params }),
  );
  const editWorkbench = useEditWorkbench(project);
  const workbenches = useQuery(workloadsQuery(WORKBENCH, project)).data ?? [];
  const attached = workbenches.filter(({ mounts }) => mounts.some(({ volume }) => volume === name));
  const attachable = workbenches.filter(
    (workbench) => !attached.includes(workbench) && workbench.homeVolume !== name,
  );
  const onClose = () => setDialog(undefined);

  const updateMounts = (workbench: string, next: (mounts: Workbench['mounts']) => Workbench['mounts']) => {
    const mounts = workbenches.find((candidate) => candidate.name === workbench)?.mounts ?? [];
    return editWorkbench.mutateAsync({
      name: workbench,
      body: { mounts: next(mounts), expected: { mounts } },
    });
  };
  const actions = [
    {
      title: 'Attach',
      onClick: () => setDialog('attach'),
      disabledReason:
        editDenied ?? (attachable.length > 0 ? undefined : 'There is no workbench to attach this volume to.'),
    },
    {
      title: 'Detach',
      onClick: () => setDialog('detach'),
      disabledReason:
        editDenied ??
        (attached.length > 0
          ? undefined
          : 'No workbench mounts this as an extra volume. A home volume cannot be detached.'),
    },
    { title: 'Expand', onClick: () => setDialog('expand'), disabledReason: denialReason('volumes', 'patch') },
    {
      title: 'Delete',
      onClick: () => setDialog('delete'),
      danger: true,
      disabledReason: denialReason('volumes', 'delete') ?? (orphaned ? undefined : 'This volume is in use.'),
    },
  ];
  return (
    <>
      <ActionMenu label={`More actions for ${displayName}`} actions={actions} />
      {dialog === 'attach' && (
        <FormDialog
          title="Attach the volume"
          confirmLabel="Attach"
          defaultValues={{ workbench: attachable[0]?.name ?? '', path: name, readOnly: false }}
          save={({ workbench, ...mount }) =>
            updateMounts(workbench, (mounts) => [...mounts, { volume: name, ...mount }])
          }
          onClose={onClose}
        >
          <SelectField name="workbench" label="Workbench" options={options(attachable)} help={RESTART_HINT} />
          <TextField name="path" label="Folder" help="Relative to the home folder, or an absolute path." />
          <CheckboxField name="readOnly" label="Read-only" />
        </FormDialog>
      )}
      {dialog === 'detach' && (
        <FormDialog
          title="Detach the volume"
          confirmLabel="Detach"
          defaultValues={{ workbench: attached[0]?.name ?? '' }}
          save={({ workbench }) =>
            updateMounts(workbench, (mounts) => mounts.filter(({ volume }) => volume !== name))
          }
          onClose={onClose}
        >
          <SelectField name="workbench" label="Workbench" options={options(attached)} help={RESTART_HINT} />
        </FormDialog>
      )}
      {dialog === 'expand' && (
        <FormDialog
          title="Expand the volume"
          confirmLabel="Expand"
          defaultValues={{ size }}
          save={(body) => expandVolume.mutateAsync(body)}
          onClose={onClose}
        >
          <TextField
            name="size"
            label="New size"
            required="Enter a size, such as 20Gi."
            help="A volume cannot be shrunk afterwards."
            autoFocus
          />
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          danger
          title="Delete the volume?"
          confirmLabel="Delete"
          defaultValues={{}}
          save={() => deleteVolume.mutateAsync()}
          onClose={onClose}
        >
          <Content component="p">
            <strong>{displayName}</strong> and every file on it will be deleted. This cannot be undone.
          </Content>
        </FormDialog>
      )}
    </>
  );
}
