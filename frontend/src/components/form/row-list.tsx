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
  blank: () => object;
  min?: number;
  max?: number;
  intro?: ReactNode;
  /** For entries whose controls take more than one line. */
  framed?: boolean;
  /** Beside the button that adds a row. */
  tools?: ReactNode;
  children: (index: number) => ReactNode;
}

/** A list of like entries in a form, which the user can add to and remove from. */
export function RowList({
  name,
  title,
  noun,
  blank,
  min = 0,
  max = Infinity,
  intro,
  framed,
  tools,
  children,
}: Props) {
  const { fields, append, remove } = useFieldArray({ name });
  return (
    <FormSection title={title} titleElement="h2">
      {intro && <div className="slip-subtle">{intro}</div>}
      {fields.map(({ id }, index) => (
        <div
          key={id}
          className={framed ? 'slip-row slip-frame' : 'slip-row'}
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
          onClick={() => append(blank())}
        >
          Add {noun}
        </Button>
        {tools}
      </div>
    </FormSection>
  );
}
