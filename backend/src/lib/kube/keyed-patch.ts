// A merge patch that merges lists of named entries by name, so that it still applies after someone adds an entry.
import { isDeepStrictEqual } from 'node:util';

type Fields = Record<string, unknown>;

/** Marks a patch's entries for a list. No field of a pod spec starts with `$`. */
const LIST = '$list';

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Turns a list into an object by name, or by `mountPath` for mounts. Undefined unless every entry has a unique key. */
function keyed(value: unknown): Fields | undefined {
  if (!Array.isArray(value) || !value.every(isObject)) return undefined;
  const keys = value.map((entry) => entry.mountPath ?? entry.name);
  if (!keys.every((key) => typeof key === 'string') || new Set(keys).size < keys.length) return undefined;
  return Object.fromEntries(value.map((entry, index) => [`=${keys[index] ?? ''}`, entry]));
}

const own = (fields: Fields, key: string) => (Object.hasOwn(fields, key) ? fields[key] : undefined);

/** Both are plain JSON without nulls. */
export function diff(before: unknown, after: unknown): unknown {
  const [from, to] = [keyed(before), keyed(after)];
  if (from && to) return { [LIST]: diff(from, to) };
  if (!isObject(before) || !isObject(after)) return after ?? null;
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => !isDeepStrictEqual(own(before, key), own(after, key)),
  );
  return Object.fromEntries(changed.map((key) => [key, diff(own(before, key), own(after, key))]));
}

export function applyPatch(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  if (isObject(patch[LIST])) return Object.values(applyPatch(keyed(target), patch[LIST]) as Fields);
  const fields = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, change] of Object.entries(patch)) {
    if (change === null) fields.delete(key);
    else fields.set(key, applyPatch(fields.get(key), change));
  }
  return Object.fromEntries(fields);
}
