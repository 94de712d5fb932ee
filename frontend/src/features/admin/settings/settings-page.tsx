import { Alert, FormSection } from '@patternfly/react-core';
import type { EditableSettings } from '@slipway/shared/api/settings';
import type { RequestBody } from '@slipway/shared/client/routes';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useForm } from 'react-hook-form';
import { api } from '../../../api/client';
import { changesBetween } from '../../../components/form/changes';
import { CheckboxField } from '../../../components/form/checkbox-field';
import { FieldArray } from '../../../components/form/field-array';
import { FormPage } from '../../../components/form/form-page';
import { SelectField } from '../../../components/form/select-field';
import { TextField } from '../../../components/form/text-field';
import { PageHeader } from '../../../components/page-header';
import { QueryBoundary } from '../../../components/query-boundary';
import { settingsQuery, useAdminMutation } from '../queries';
import { ComputeSettings } from './compute-settings';
import { IdlePreview } from './idle-preview';
import { settingsRequest, settingsValues, type SettingsValues } from './settings-values';

const MODES = [
  { value: 'warn', label: 'Allow with a warning' },
  { value: 'off', label: 'Off' },
];

function SettingsForm({ settings }: { settings: EditableSettings }) {
  const [original, setOriginal] = useState(settings);
  const editSettings = useAdminMutation((body: RequestBody<'PATCH /api/v1/admin/settings'>) =>
    api.request('PATCH /api/v1/admin/settings', { body }),
  );
  const form = useForm({ defaultValues: settingsValues(original) });
  const save = async (values: SettingsValues) => {
    const { expected, ...changes } = changesBetween(
      settingsRequest(settingsValues(original)),
      settingsRequest(values),
    );
    const originalValues = Object.fromEntries(
      Object.entries(original).filter(([field]) => field in expected),
    );
    const saved = await editSettings.mutateAsync({ ...changes, expected: originalValues });
    setOriginal(saved);
    form.reset(settingsValues(saved));
  };
  const summaryFooter =
    editSettings.isSuccess && !form.formState.isDirty ? (
      <Alert isInline isLiveRegion variant="success" component="p" title="Saved." />
    ) : (
      <IdlePreview saved={original.workbenchIdle} />
    );
  return (
    <FormPage
      form={form}
      save={save}
      submitLabel="Save"
      cancelTo="/admin/images"
      summary={{ Applies: 'At once, to everyone. Saving restarts nothing.' }}
      summaryFooter={summaryFooter}
    >
      <FormSection title="Catalog" titleElement="h2">
        <TextField
          name="allowedRegistries"
          label="Allowed registries"
          rows={3}
          help="One per line, as host[:port][/folder]. “*.” matches any subdomain. Slipway contacts no other host."
        />
        <TextField name="importIntervalSeconds" label="Seconds between scheduled imports" />
        <TextField
          name="sidecarImages"
          label="Allowed sidecar images"
          rows={2}
          help="One per line. An entry without a tag allows every tag of that repository."
        />
        <CheckboxField name="allowProjectStreams" label="Projects may use their own ImageStreams" />
      </FormSection>
      <FormSection title="Pods written with kubectl" titleElement="h2">
        <TextField
          name="allowedPodFields"
          label="Extra Pod fields"
          rows={2}
          help="Fields that Slipway refuses unless you list them. One per line, such as runtimeClassName=nvidia or volumes.nfs."
        />
        <TextField
          name="allowedPodMetadata"
          label="Extra Pod labels and annotations"
          rows={2}
          help="One per line, such as kueue.x-k8s.io/queue-name=research or example.org/*."
        />
      </FormSection>
      <FieldArray
        name="enforcement"
        title="Exceptions to the allow-list"
        noun="exception"
        newItem={() => ({ project: '', mode: 'warn' })}
        description="In these projects kubectl can run any image, with any privileges that the cluster allows."
      >
        {(index) => (
          <>
            <TextField name={`enforcement.${index}.project`} label="Project" required="Name the project." />
            <SelectField name={`enforcement.${index}.mode`} label="Allow-list" options={MODES} />
          </>
        )}
      </FieldArray>
      <ComputeSettings />
      <FormSection title="TensorBoards" titleElement="h2">
        <TextField name="tensorboardsPerProject" label="Maximum per project" />
        <TextField
          name="tensorboardIdleMinutes"
          label="Idle time before a TensorBoard stops"
          help="In minutes. 0 means never stop."
        />
      </FormSection>
    </FormPage>
  );
}

export const SettingsPage = () => (
  <>
    <PageHeader title="Settings" />
    <QueryBoundary query={useQuery({ ...settingsQuery, gcTime: 0 })} label="the settings">
      {(settings) => <SettingsForm settings={settings} />}
    </QueryBoundary>
  </>
);
