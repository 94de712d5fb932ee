// Converts between a workbench's variables in the API and its container's `env`.
import { isDeepStrictEqual } from 'node:util';
import type { Variable } from '@slipway/shared/api/workbenches';
import { START_VARIABLE } from '../../../domain/workbenches/controllers';
import { editablePodSpec, TOKEN_VARIABLE, type Notebook } from '../../../domain/workbenches/notebook';
import { escapeVariables } from '../../../lib/kube/annotations';
import type { Container } from '../../../lib/kube/objects';
import { Problem } from '../../http/problem';

type Entry = NonNullable<Container['env']>[number];

const RESERVED_VARIABLES = [
  'NB_PREFIX',
  'NOTEBOOK_ARGS',
  'JUPYTER_IMAGE',
  TOKEN_VARIABLE,
  'HASHED_PASSWORD',
  START_VARIABLE,
];

/** Each save of secret values makes a new Secret, so a running Pod and a failed save both keep the old ones. */
export const secretPrefix = (workbench: string) => `${workbench}-variables-`;

/**
 * Undefined for Slipway's own variables and for sources that the API cannot express. An edit leaves those unchanged.
 */
function describeEntry(workbench: string, { name, value = '', valueFrom }: Entry): Variable | undefined {
  if (RESERVED_VARIABLES.includes(name)) return undefined;
  if (!valueFrom) return { name, kind: 'plain', value: value.replaceAll('$$', () => '$') };
  const { secretKeyRef, configMapKeyRef } = valueFrom;
  if (String(secretKeyRef?.name).startsWith(secretPrefix(workbench))) return { name, kind: 'secret' };
  const source = secretKeyRef ?? configMapKeyRef;
  return (
    source && {
      name,
      kind: secretKeyRef ? 'secretRef' : 'configMapRef',
      source: source.name,
      key: source.key,
    }
  );
}

export const describeVariables = (workbench: string, container: Container | undefined): Variable[] =>
  container?.env?.flatMap((entry) => describeEntry(workbench, entry) ?? []) ?? [];

/** The same variable with only the fields that its kind has. */
export function normalise({ name, kind, value, source, key }: Variable): Variable {
  if (kind === 'plain') return { name, kind, value: value ?? '' };
  return kind === 'secret'
    ? { name, kind, ...(value !== undefined && { value }) }
    : { name, kind, source: source ?? '', key: key || name };
}

/** Secret variables that have a value are pointed at `newSecret`, which the caller makes. */
export function setVariables(draft: Notebook, variables: Variable[], newSecret: string): void {
  const workbench = draft.metadata.name;
  const { container } = editablePodSpec(draft);
  const before = container.env ?? [];
  const after = before.filter((entry) => !describeEntry(workbench, entry));

  for (const [index, variable] of variables.entries()) {
    const { name, kind, value = '', source = '', key = name } = variable;
    const refuse = (field: string, message: string) =>
      Problem.inField(422, `variables.${index}.${field}`, message);
    if (RESERVED_VARIABLES.includes(name)) throw refuse('name', `Slipway sets ${name} itself.`);
    if (after.some((entry) => entry.name === name)) throw refuse('name', `${name} is set twice.`);
    if (value.includes('\0')) throw refuse('value', 'A value cannot contain a NUL character.');
    const same = before.find((entry) => isDeepStrictEqual(describeEntry(workbench, entry), variable));
    if (!same && kind === 'secret' && variable.value === undefined)
      throw refuse('value', `Enter the value of ${name}.`);

    const reference = kind === 'secret' ? { name: newSecret, key: name } : { name: source, key };
    after.push(
      same ??
        (kind === 'plain'
          ? { name, value: escapeVariables(value) }
          : {
              name,
              valueFrom:
                kind === 'configMapRef' ? { configMapKeyRef: reference } : { secretKeyRef: reference },
            }),
    );
  }
  // Keep the old list if only the order differs, because a reordered list would show "Restart needed".
  if (after.length !== before.length || after.some((entry) => !before.includes(entry))) container.env = after;
}
