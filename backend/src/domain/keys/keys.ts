import type { z } from 'zod';
import type { KubeObject } from '../../lib/kube/objects';
import { KEY_TABLE, type StartEffect } from './table';

export type KeyName = keyof typeof KEY_TABLE;
export type KeyValue<Name extends KeyName> = z.output<(typeof KEY_TABLE)[Name]['schema']>;

/** The key of each row of the table, by name. */
export const KEYS = Object.fromEntries(
  Object.entries(KEY_TABLE).map(([name, { key }]) => [name, key]),
) as Record<KeyName, string>;

/** The keys that affect a start in one of the given ways, in the table's order. */
export const keysThatAffectStart = (...effects: StartEffect[]): string[] =>
  Object.values(KEY_TABLE).flatMap(({ key, start }) => (start && effects.includes(start) ? key : []));

/** Both fields are undefined if the key is absent. `error` says why a value is malformed. */
export function parseKey<Name extends KeyName>(
  entries: Record<string, string> | null | undefined,
  name: Name,
): { value?: KeyValue<Name>; error?: string } {
  const { key, schema } = KEY_TABLE[name];
  if (entries?.[key] === undefined) return {};
  const { data, error } = schema.safeParse(entries[key]);
  return { value: data as KeyValue<Name>, error: error?.issues[0]?.message };
}

/** Undefined if the annotation is absent or malformed: kubectl can write anything there. */
export const readAnnotation = <Name extends KeyName>(object: KubeObject | undefined, name: Name) =>
  parseKey(object?.metadata.annotations, name).value;
