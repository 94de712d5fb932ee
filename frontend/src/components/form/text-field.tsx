import { TextArea, TextInput, type TextInputProps } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';
import { useController, type UseControllerProps } from 'react-hook-form';
import { Field } from './field';

interface Props extends Pick<TextInputProps, 'type' | 'placeholder' | 'autoFocus' | 'list'> {
  name: string;
  label: string;
  help?: ReactNode;
  /** Makes the field required, and is the error shown when it is empty. */
  required?: string;
  rules?: UseControllerProps['rules'];
  rows?: number;
}

/** A text input for the surrounding `FormProvider`. */
export function TextField({ name, label, help, required, rules, rows, type, list, ...props }: Props) {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string | undefined>>({
    name,
    rules: required ? { ...rules, validate: (value) => !!value?.trim() || required } : rules,
  });
  const control = {
    ...field,
    ...props,
    id,
    value: field.value ?? '',
    'aria-describedby': `${id}-help`,
    'aria-required': !!required,
    autoComplete: 'off',
    validated: fieldState.error ? ('error' as const) : undefined,
  };
  return (
    <Field
      className="slip-field"
      fieldId={id}
      label={label}
      isRequired={!!required}
      help={help}
      error={fieldState.error?.message}
    >
      {rows ? (
        <TextArea {...control} rows={rows} resizeOrientation="vertical" />
      ) : (
        <TextInput {...control} type={type} list={list} />
      )}
    </Field>
  );
}
