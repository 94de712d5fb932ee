import { Content, FormSection } from '@patternfly/react-core';
import type { AdminProject } from '@slipway/shared/api/projects';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { RequestBody } from '@slipway/shared/client/routes';
import { api } from '../../../api/client';
import { ActionMenu } from '../../../components/action-menu';
import { changedFields } from '../../../components/form/changes';
import { FormDialog } from '../../../components/form/form-dialog';
import { TextField } from '../../../components/form/text-field';
import { useAdminMutation } from '../queries';
import { PodSecurityField, useQuotaForm } from './project-fields';

export function ProjectActions({ project, isMember }: { project: AdminProject; isMember: boolean }) {
  const { name, displayName, podSecurity, canEdit } = project;
  const [dialog, setDialog] = useState<'edit' | 'release'>();
  const navigate = useNavigate();
  const editProject = useAdminMutation((body: RequestBody<'PATCH /api/v1/admin/projects/{name}'>) =>
    api.request('PATCH /api/v1/admin/projects/{name}', { params: { name }, body }),
  );
  const releaseProject = useAdminMutation(() =>
    api.request('DELETE /api/v1/admin/projects/{name}', { params: { name } }),
  );
  const quota = useQuotaForm(project.quota);
  const defaultValues = { displayName, podSecurity: podSecurity ?? '', ...quota.values };
  const request = (values: typeof defaultValues) => ({
    displayName: values.displayName,
    podSecurity: values.podSecurity,
    quota: quota.request(values),
  });
  const onClose = () => setDialog(undefined);
  const disabledReason = canEdit ? undefined : 'You need permission to change this project’s namespace.';
  const actions = [
    { title: 'Edit', onClick: () => setDialog('edit'), disabledReason },
    {
      title: 'Members',
      onClick: () => void navigate(`/projects/${name}/members`),
      disabledReason: isMember ? undefined : 'You have no role in this project.',
    },
    { title: 'Release', onClick: () => setDialog('release'), disabledReason, danger: true },
  ];
  return (
    <>
      <ActionMenu label={`More actions for ${displayName}`} actions={actions} />
      {dialog === 'edit' && (
        <FormDialog
          wide
          title="Edit project"
          defaultValues={defaultValues}
          save={(values, initialValues) =>
            editProject.mutateAsync(changedFields(request(initialValues), request(values)))
          }
          onClose={onClose}
        >
          <TextField name="displayName" label="Name" required="Enter a name." />
          <PodSecurityField allowUnchanged={!podSecurity} />
          <FormSection title="Quota" titleElement="h2">
            {quota.fields}
          </FormSection>
        </FormDialog>
      )}
      {dialog === 'release' && (
        <FormDialog
          danger
          title="Release this project?"
          confirmLabel="Release"
          defaultValues={{}}
          save={() => releaseProject.mutateAsync()}
          onClose={onClose}
        >
          <Content component="p">
            <strong>{displayName}</strong> becomes a plain namespace. Nothing in it is stopped or deleted, but
            nobody can open its workbenches through Slipway, and the allow-list no longer applies. You can
            adopt it again.
          </Content>
        </FormDialog>
      )}
    </>
  );
}
