import { get, type FieldValues, type Path, type UseFormReturn } from 'react-hook-form';
import { ApiError } from '@slipway/shared/client/api-error';

/**
 * Submits a form, and shows the server's validation errors at their fields. The form keeps its values on
 * failure.
 */
export function useSubmit<T extends FieldValues>(
  form: UseFormReturn<T>,
  save: (values: T) => Promise<unknown>,
) {
  const submit = form.handleSubmit(async (values) => {
    try {
      await save(values);
    } catch (error) {
      const fieldErrors =
        error instanceof ApiError
          ? error.fields.filter(({ field }) => typeof get(values, field) === 'string')
          : [];
      for (const [index, { field, message }] of fieldErrors.entries())
        form.setError(field as Path<T>, { message }, { shouldFocus: index === 0 });
      form.setError('root', {
        message:
          fieldErrors.length > 0
            ? fieldErrors.map(({ message }) => message).join(' ')
            : (error as Error).message,
        type: fieldErrors.length > 0 ? 'fields' : 'form',
      });
    }
  });
  const { isSubmitting, errors } = form.formState;
  return {
    submit: (event?: React.BaseSyntheticEvent) => {
      event?.preventDefault();
      if (!isSubmitting) void submit(event);
    },
    busy: isSubmitting,
    /** All error messages, for a page whose fields may be scrolled out of view. */
    errorSummary: errors.root?.message,
    /** The error message, only if no field shows it. */
    error: errors.root?.type === 'form' ? errors.root.message : undefined,
  };
}
