import { MAX_DESCRIPTION_LENGTH, MAX_DISPLAY_NAME_LENGTH } from '@slipway/shared/name-rules';
import type { ReactNode } from 'react';
import { TextField } from '../../components/form/text-field';

export const maxLengthRule = (value: number) => ({
  maxLength: { value, message: `Use at most ${value} characters.` },
});

/** The fields `displayName` and `description`. */
export const NameFields = ({
  help,
  autoFocus = true,
  children,
}: {
  help?: ReactNode;
  autoFocus?: boolean;
  children?: ReactNode;
}) => (
  <>
    <TextField
      name="displayName"
      label="Name"
      required="Enter a name."
      rules={maxLengthRule(MAX_DISPLAY_NAME_LENGTH)}
      help={help}
      autoFocus={autoFocus}
    />
    {children}
    <TextField name="description" label="Description" rules={maxLengthRule(MAX_DESCRIPTION_LENGTH)} />
  </>
);
