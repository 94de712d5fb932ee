import { Button, FileUpload } from '@patternfly/react-core';
import { useState } from 'react';
import { useController, useFormContext, useWatch } from 'react-hook-form';
import { api } from '../../api/client';
import { CheckboxField } from '../../components/form/checkbox-field';
import { Field } from '../../components/form/field';
import { FormDialog } from '../../components/form/form-dialog';
import { FieldArray } from '../../components/form/field-array';
import { SelectField } from '../../components/form/select-field';
import { TextField } from '../../components/form/text-field';
import { blankVariable, type WorkbenchValues } from './form-values';

const KINDS = [
  { value: 'plain', label: 'Plain' },
  { value: 'secret', label: 'Secret' },
  { value: 'secretRef', label: 'From a Secret' },
  { value: 'configMapRef', label: 'From a ConfigMap' },
];

function EnvFileField() {
  const { field, fieldState } = useController<{ text: string }>({ name: 'text' });
  const [filename, setFilename] = useState('');
  const set = (_event: unknown, text: string) => field.onChange(text);
  return (
    <Field
      fieldId="env-file"
      label="Paste the text, or choose a file"
      help="A variable of the same name is replaced."
      error={fieldState.error?.message}
    >
      <FileUpload
        id="env-file"
        type="text"
        aria-label="Text of the .env file"
        browseButtonText="Choose"
        allowEditingUploadedText
        value={field.value}
        filename={filename}
        onFileInputChange={(_event, file) => setFilename(file.name)}
        onDataChange={set}
        onTextChange={set}
        onClearClick={(event) => {
          setFilename('');
          set(event, '');
        }}
      />
    </Field>
  );
}

function ImportEnvFile() {
  const [open, setOpen] = useState(false);
  const { getValues, setValue } = useFormContext<WorkbenchValues>();
  const add = async ({ text, secret }: { text: string; secret: boolean }) => {
    const { items, ignoredLines } = await api.request('POST /api/v1/env-file', { body: { text } });
    if (ignoredLines.length > 0)
      throw new Error(`Line ${ignoredLines.join(', ')} is not of the form NAME=value. Correct or remove it.`);
    if (items.length === 0) throw new Error('The text contains no variables.');
    const kept = getValues('variables').filter(
      ({ name }) => name && !items.some((item) => item.name === name),
    );
    setValue('variables', [
      ...kept,
      ...items.map((item) => ({
        ...blankVariable(),
        ...item,
        kind: secret ? ('secret' as const) : ('plain' as const),
      })),
    ]);
  };
  return (
    <>
      <Button variant="link" onClick={() => setOpen(true)}>
        Import a .env file
      </Button>
      {open && (
        <FormDialog
          title="Import a .env file"
          confirmLabel="Add"
          defaultValues={{ text: '', secret: true }}
          save={add}
          onClose={() => setOpen(false)}
        >
          <EnvFileField />
          <CheckboxField
            name="secret"
            label="Keep the values secret"
            help="Slipway never shows them again."
          />
        </FormDialog>
      )}
    </>
  );
}

export function VariableFields() {
  const variables = useWatch<WorkbenchValues, 'variables'>({ name: 'variables' });
  return (
    <FieldArray
      name="variables"
      title="Variables"
      noun="variable"
      newItem={blankVariable}
      max={200}
      extraActions={<ImportEnvFile />}
    >
      {(index) => {
        const { kind, name, value, isSet } = variables[index] ?? blankVariable();
        const field = (part: string) => `variables.${index}.${part}`;
        return (
          <>
            <TextField name={field('name')} label="Variable" required="Name the variable." />
            <SelectField name={field('kind')} label="Kind" options={KINDS} />
            {kind === 'plain' && <TextField name={field('value')} label="Value" rows={1} />}
            {kind === 'secret' && (
              // A password input would drop the line breaks of an imported key, so a multi-line value gets a
              // text area.
              <TextField
                name={field('value')}
                label="Value"
                type="password"
                rows={value.includes('\n') ? 1 : undefined}
                placeholder={isSet ? 'Unchanged' : undefined}
              />
            )}
            {kind.endsWith('Ref') && (
              <>
                <TextField
                  name={field('source')}
                  label={kind === 'secretRef' ? 'Secret' : 'ConfigMap'}
                  required="Enter a name."
                />
                <TextField name={field('key')} label="Key" placeholder={name} />
              </>
            )}
          </>
        );
      }}
    </FieldArray>
  );
}
