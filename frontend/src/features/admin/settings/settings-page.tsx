import { Alert, FormSection } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { EditableSettings } from '@slipway/shared/api/settings';
import { useState } from 'react';
import { useForm } from 'react-hook-form';
import type { RequestBody } from '@slipway/shared/client/routes';
import { api } from '../../../api/client';
import { changesBetween } from '../../../components/form/changes';
import { CheckboxField } from '../../../components/form/checkbox-field';
import { FormPage } from '../../../components/form/form-page';
import { FieldArray } from '../../../components/form/field-array';
import { SelectField } from '../../../components/form/select-field';
import { TextField } from '../../../components/form/text-field';
import { QueryBoundary } from '../../../components/query-boundary';
import { PageHeader } from '../../../components/page-header';
import { settingsQuery, useAdminMutation } from '../queries';
import { ComputeSettings } from './compute-settings';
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
  const summaryFooter = editSettings.isSuccess && !form.formState.isDirty && (
    <Alert isInline isLiveRegion variant="success" component="p" title="Saved." />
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
