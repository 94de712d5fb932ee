import type { ComponentProps } from 'react';
import { FormProvider, useForm, type DefaultValues, type FieldValues } from 'react-hook-form';
import { Dialog } from '../dialog';
import { useSubmit } from './use-submit';

interface Props<T> extends Omit<ComponentProps<typeof Dialog>, 'onConfirm' | 'busy' | 'error'> {
  defaultValues: T;
  /**
   * `initialValues` are the values from when the dialog opened, even if `defaultValues` has changed since.
   */
  save: (values: T, initialValues: T) => Promise<unknown>;
}

/** A dialog that closes once its form is saved. */
export function FormDialog<T extends FieldValues>({ defaultValues, save, ...props }: Props<T>) {
  const form = useForm<T>({ defaultValues: defaultValues as DefaultValues<T> });
  const { submit, busy, error } = useSubmit(form, async (values) => {
    await save(values, form.formState.defaultValues as T);
    props.onClose();
  });
  return (
    <FormProvider {...form}>
      <Dialog confirmLabel="Save" {...props} onConfirm={submit} busy={busy} error={error} />
    </FormProvider>
  );
}
