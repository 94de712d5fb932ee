import { FormSection } from '@patternfly/react-core';
import { useWatch } from 'react-hook-form';
import { CheckField } from '../../../components/form/check-field';
import { RowList } from '../../../components/form/row-list';
import { TextField } from '../../../components/form/text-field';
import type { SettingsValues } from './settings-values';

const NAMELESS = { name: '', displayName: '', tolerations: '', nodeSelector: '' };

const Names = ({ of }: { of: string }) => (
  <>
    <TextField name={`${of}.displayName`} label="Shown as" required="Enter a name." />
    <TextField name={`${of}.name`} label="Name in the API" required="Enter a name." />
  </>
);

const Amounts = ({ of, label }: { of: string; label: string }) => (
  <>
    <TextField name={`${of}.cpu`} label={`${label} CPU`} required="Enter an amount." />
    <TextField name={`${of}.memory`} label={`${label} memory`} required="Enter an amount." />
  </>
);

const Placement = ({ of }: { of: string }) => (
  <>
    <TextField name={`${of}.tolerations`} label="Tolerations" placeholder="key=value:NoSchedule" />
    <TextField name={`${of}.nodeSelector`} label="Node selector" placeholder="label=value" />
  </>
);

export function ComputeSettings() {
  const allowCustom = useWatch<SettingsValues, 'allowCustom'>({ name: 'allowCustom' });
  const amounts = { cpu: '', memory: '' };
  return (
    <>
      <RowList
        framed
        name="sizes"
        title="Sizes"
        noun="size"
        min={1}
        blank={() => ({ ...NAMELESS, requests: amounts, limits: amounts })}
        intro="The first is the default. A workbench keeps the numbers that it was given."
      >
        {(index) => (
          <>
            <Names of={`sizes.${index}`} />
            <Amounts of={`sizes.${index}.requests`} label="Reserved" />
            <Amounts of={`sizes.${index}.limits`} label="Most" />
            <Placement of={`sizes.${index}`} />
          </>
        )}
      </RowList>
      <CheckField name="allowCustom" label="People may choose their own numbers" />
      {allowCustom && (
        <div className="slip-row-fields slip-field">
          <Amounts of="customSize.min" label="Least" />
          <Amounts of="customSize.max" label="Largest" />
        </div>
      )}
      <TextField name="homeVolumeSize" label="Size of a new home volume" />
      <RowList
        framed
        name="accelerators"
        title="Accelerators"
        noun="accelerator"
        blank={() => ({ ...NAMELESS, resource: 'nvidia.com/gpu', maxCount: '1' })}
      >
        {(index) => (
          <>
            <Names of={`accelerators.${index}`} />
            <TextField
              name={`accelerators.${index}.resource`}
              label="Resource"
              required="Enter a resource."
            />
            <TextField name={`accelerators.${index}.maxCount`} label="Most per workbench" />
            <Placement of={`accelerators.${index}`} />
          </>
        )}
      </RowList>
      <FormSection title="Idle workbenches" titleElement="h2">
        <div className="slip-row-fields slip-field">
          <TextField name="workbenchIdle.defaultMinutes" label="Default minutes" help="0 means never." />
          <TextField name="workbenchIdle.maxMinutes" label="Most minutes" help="0 means no limit." />
          <TextField name="workbenchIdle.gpuMinutes" label="Most with a GPU" help="0 means the same." />
        </div>
      </FormSection>
    </>
  );
}
