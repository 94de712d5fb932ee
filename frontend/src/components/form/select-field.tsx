import { FormSelect, FormSelectOption } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { Field } from './field';

interface Props {
  name: string;
  label: string;
  help?: ReactNode;
  options: { value: string; label: string; disabled?: boolean }[];
}

/**
 * A select for the surrounding `FormProvider`. If the current value is not among the options, it is added.
 */
export function SelectField({ name, label, help, options }: Props) {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string>>({ name });
  const shown = options.some(({ value }) => value === field.value)
    ? options
    : [{ value: field.value, label: field.value || 'Choose…' }, ...options];
  return (
    <Field className="slip-field" fieldId={id} label={label} help={help} error={fieldState.error?.message}>
      <FormSelect
        {...field}
        id={id}
        aria-describedby={`${id}-help`}
        validated={fieldState.error ? 'error' : undefined}
      >
        {shown.map(({ value, label: text, disabled }) => (
          <FormSelectOption key={value} value={value} label={text} isDisabled={disabled} />
        ))}
      </FormSelect>
    </Field>
  );
}
