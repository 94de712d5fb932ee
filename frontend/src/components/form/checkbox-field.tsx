import { Checkbox } from '@patternfly/react-core';
import { useId } from 'react';
import { useController } from 'react-hook-form';

export function CheckboxField({ name, label, help }: { name: string; label: string; help?: string }) {
  const { field } = useController<Record<string, boolean>>({ name });
  return (
    <Checkbox
      id={useId()}
      name={name}
      label={label}
      description={help}
      isChecked={field.value}
      onChange={(_event, checked) => field.onChange(checked)}
    />
  );
}
