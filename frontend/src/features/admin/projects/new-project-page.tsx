import { FormSection } from '@patternfly/react-core';
import { deriveName } from '@slipway/shared/names';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import type { RequestBody } from '@slipway/shared/client/routes';
import { api } from '../../../api/client';
import { FormPage } from '../../../components/form/form-page';
import { TextField } from '../../../components/form/text-field';
import { PageHeader } from '../../../components/page-header';
import { useAdminMutation } from '../queries';
import { blankMember, InitialMembers, PodSecurityField, useQuotaForm } from './project-fields';

export function NewProjectPage() {
  const navigate = useNavigate();
  const createProject = useAdminMutation((body: RequestBody<'POST /api/v1/admin/projects'>) =>
    api.request('POST /api/v1/admin/projects', { body }),
  );
  const quota = useQuotaForm();
  const form = useForm({
    defaultValues: {
      displayName: '',
      name: '',
      podSecurity: 'restricted',
      members: [blankMember()],
      ...quota.values,
    },
  });
  const [displayName, typed] = useWatch({ control: form.control, name: ['displayName', 'name'] });
  const name =
    typed.trim().toLowerCase() || (displayName.trim() && deriveName(displayName, 'project', () => false));
  return (
    <>
      <PageHeader title="Create project" parent={{ to: '/admin/projects', title: 'Projects' }} />
      <FormPage
        form={form}
        submitLabel="Create project"
        cancelTo="/admin/projects"
        summary={{ Name: displayName.trim() || 'Not named yet', Namespace: name }}
        save={async (values) => {
          const { podSecurity, members } = values;
          await createProject.mutateAsync({
            displayName,
            name,
            podSecurity,
            members,
            quota: quota.request(values),
          });
          await navigate('/admin/projects');
        }}
      >
        <TextField name="displayName" label="Name" required="Enter a name." autoFocus />
        <TextField
          name="name"
          label="Namespace"
          placeholder={name}
          help="Derived from the name if left empty. It cannot be changed later."
        />
        <PodSecurityField />
        <FormSection title="Quota" titleElement="h2">
          {quota.fields}
        </FormSection>
        <InitialMembers />
      </FormPage>
    </>
  );
}
