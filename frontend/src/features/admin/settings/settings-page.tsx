import { Alert, FormSection } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { EditableSettings } from '@slipway/shared/api/settings';
import { useState } from 'react';
import { useForm } from 'react-hook-form';
import type { RequestBody } from '@slipway/shared/client/routes';
import { api } from '../../../api/client';
import { changesBetween } from '../../../components/form/changes';
import { CheckField } from '../../../components/form/check-field';
import { FormPage } from '../../../components/form/form-page';
import { RowList } from '../../../components/form/row-list';
import { SelectField } from '../../../components/form/select-field';
import { TextField } from '../../../components/form/text-field';
import { Loaded } from '../../../components/loaded';
import { PageHeader } from '../../../components/page-header';
import { settingsQuery, useAdminMutation } from '../queries';
import { ComputeSettings } from './compute-settings';
import { settingsRequest, settingsValues, type SettingsValues } from './settings-values';

const MODES = [
  { value: 'warn', label: 'Warn, but let it in' },
  { value: 'off', label: 'Off' },
];

function SettingsForm({ settings }: { settings: EditableSettings }) {
  const [opened, setOpened] = useState(settings);
  const editSettings = useAdminMutation((body: RequestBody<'PATCH /api/v1/admin/settings'>) =>
    api.request('PATCH /api/v1/admin/settings', { body }),
  );
  const form = useForm({ defaultValues: settingsValues(opened) });
  const save = async (values: SettingsValues) => {
    const { expected, ...changes } = changesBetween(
      settingsRequest(settingsValues(opened)),
      settingsRequest(values),
    );
    const read = Object.fromEntries(Object.entries(opened).filter(([field]) => field in expected));
    const saved = await editSettings.mutateAsync({ ...changes, expected: read });
    setOpened(saved);
    form.reset(settingsValues(saved));
  };
  const footnote = editSettings.isSuccess && !form.formState.isDirty && (
    <Alert isInline isLiveRegion variant="success" component="p" title="Saved." />
  );
  return (
    <FormPage
      form={form}
      save={save}
      submitLabel="Save"
      cancelTo="/admin/images"
      summary={{ Applies: 'At once, to everyone. Saving restarts nothing.' }}
      footnote={footnote}
    >
      <FormSection title="Catalog" titleElement="h2">
        <TextField
          name="allowedRegistries"
          label="Allowed registries"
          rows={3}
          help="One a line, as host[:port][/folder]. “*.” stands for any subdomain. Slipway contacts no other host."
        />
        <TextField name="importIntervalSeconds" label="Seconds between scheduled imports" />
        <TextField
          name="sidecarImages"
          label="Allowed sidecar images"
          rows={2}
          help="One a line. Without a tag, any tag of the repository."
        />
        <CheckField name="allowProjectStreams" label="Projects may use their own ImageStreams" />
      </FormSection>
      <RowList
        name="enforcement"
        title="Exceptions to the allow-list"
        noun="exception"
        blank={() => ({ project: '', mode: 'warn' })}
        intro="In these projects kubectl can run any image, with any rights that the cluster allows."
      >
        {(index) => (
          <>
            <TextField name={`enforcement.${index}.project`} label="Project" required="Name the project." />
            <SelectField name={`enforcement.${index}.mode`} label="Allow-list" options={MODES} />
          </>
        )}
      </RowList>
      <ComputeSettings />
      <FormSection title="TensorBoards" titleElement="h2">
        <TextField name="tensorboardsPerProject" label="Most in one project" />
        <TextField
          name="tensorboardIdleMinutes"
          label="Minutes until an unused one stops"
          help="0 means never."
        />
      </FormSection>
    </FormPage>
  );
}

export const SettingsPage = () => (
  <>
    <PageHeader title="Settings" />
    <Loaded query={useQuery({ ...settingsQuery, gcTime: 0 })} what="the settings">
      {(settings) => <SettingsForm settings={settings} />}
    </Loaded>
  </>
);
