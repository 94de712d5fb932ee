import { Button, FormSection } from '@patternfly/react-core';
import { MinusCircleIcon, PlusCircleIcon } from '@patternfly/react-icons';
import type { ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';

interface Props {
  /** The field that holds the list. */
  name: string;
  title: string;
  /** One entry, such as "run". */
  noun: string;
  newItem: () => object;
  min?: number;
  max?: number;
  description?: ReactNode;
  /** For entries whose controls take more than one line. */
  bordered?: boolean;
  /** Beside the button that adds a row. */
  extraActions?: ReactNode;
  children: (index: number) => ReactNode;
}

/** A list of like entries in a form, which the user can add to and remove from. */
export function FieldArray({
  name,
  title,
  noun,
  newItem,
  min = 0,
  max = Infinity,
  description,
  bordered,
  extraActions,
  children,
}: Props) {
  const { fields, append, remove } = useFieldArray({ name });
  return (
    <FormSection title={title} titleElement="h2">
      {description && <div className="slip-subtle">{description}</div>}
      {fields.map(({ id }, index) => (
        <div
          key={id}
          className={bordered ? 'slip-row slip-row-bordered' : 'slip-row'}
          role="group"
          aria-label={`${noun} ${index + 1}`}
        >
          <div className="slip-row-fields">{children(index)}</div>
          <Button
            variant="plain"
            aria-label={`Remove ${noun} ${index + 1}`}
            icon={<MinusCircleIcon />}
            isDisabled={fields.length <= min}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div>
        <Button
          variant="link"
          icon={<PlusCircleIcon />}
          isDisabled={fields.length >= max}
          onClick={() => append(newItem())}
        >
          Add {noun}
        </Button>
        {extraActions}
      </div>
    </FormSection>
  );
}
