import { FormSection } from '@patternfly/react-core';
import type { Volume } from '@slipway/shared/api/volumes';
import { useWatch } from 'react-hook-form';
import { CheckboxField } from '../../components/form/checkbox-field';
import { FieldArray } from '../../components/form/field-array';
import { SelectField } from '../../components/form/select-field';
import { TextField } from '../../components/form/text-field';
import type { WorkbenchValues } from './form-values';

const options = (volumes: Volume[]) =>
  volumes.map(({ name, orphaned }) => ({ value: name, label: orphaned ? name : `${name} (in use)` }));

export function HomeVolumeFields({ volumes }: { volumes: Volume[] }) {
  const existing = useWatch<WorkbenchValues, 'homeVolume'>({ name: 'homeVolume' });
  return (
    <FormSection title="Home folder" titleElement="h2">
      <div className="slip-row-fields slip-field">
        <SelectField
          name="homeVolume"
          label="Home volume"
          options={[{ value: '', label: 'New volume' }, ...options(volumes)]}
        />
        {!existing && (
          <TextField name="homeVolumeSize" label="Volume size" required="Enter a size, such as 20Gi." />
        )}
      </div>
    </FormSection>
  );
}

export function MountFields({ volumes }: { volumes: Volume[] }) {
  const mounts = useWatch<WorkbenchValues, 'mounts'>({ name: 'mounts' });
  const newItem = () => ({
    volume: (volumes.find(({ orphaned }) => orphaned) ?? volumes[0])?.name ?? '',
    path: '',
    readOnly: false,
  });
  return (
    <FieldArray
      name="mounts"
      title="More volumes"
      noun="volume"
      newItem={newItem}
      max={volumes.length > 0 ? 20 : 0}
      description={
        volumes.length === 0 && 'This project has no other volumes yet. Create one on the Storage page.'
      }
    >
      {(index) => (
        <>
          <SelectField name={`mounts.${index}.volume`} label="Volume" options={options(volumes)} />
          <TextField
            name={`mounts.${index}.path`}
            label="Folder"
            placeholder={mounts[index]?.volume}
            help="Relative to the home folder, or absolute."
          />
          <div className="slip-row-checkbox">
            <CheckboxField name={`mounts.${index}.readOnly`} label="Read-only" />
          </div>
        </>
      )}
    </FieldArray>
  );
}
