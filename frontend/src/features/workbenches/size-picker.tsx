import { Gallery } from '@patternfly/react-core';
import type { Size } from '@slipway/shared/api/sizes';
import { useController } from 'react-hook-form';
import { ChoiceCard } from '../../components/form/choice-card';
import { Field } from '../../components/form/field';
import { amountsText } from './sizes';

export function SizePicker({ sizes }: { sizes: Size[] }) {
  const { field, fieldState } = useController<{ size: string }>({ name: 'size' });
  return (
    <Field fieldId="size" label="Size" role="radiogroup" error={fieldState.error?.message}>
      <Gallery hasGutter minWidths={{ default: '11rem' }}>
        {sizes.map(({ name, displayName, requests, limits }) => (
          <ChoiceCard
            key={name}
            group="size"
            title={displayName}
            selected={name === field.value}
            onSelect={() => field.onChange(name)}
          >
            <div>Up to {amountsText(limits)}</div>
            <div className="slip-subtle">{amountsText(requests)} reserved</div>
          </ChoiceCard>
        ))}
      </Gallery>
    </Field>
  );
}
