import type { EditableSettings } from '@slipway/shared/api/settings';
import { cleanReference, parseReference } from '@slipway/shared/image-reference';
import { Problem } from '../http/problem';

const REGISTRY = /^(\*\.)?([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d{1,5})?(\/[a-z0-9._-]+)*$/;

function cleanRegistry(entry: string): string {
  const clean = entry
    .toLowerCase()
    .replace(/^https?:\/\//, '')
    .replace(/\/$/, '');
  if (!REGISTRY.test(clean))
    throw Problem.inField(400, 'allowedRegistries', `“${entry}” is not of the form host[:port][/folder].`);
  return clean;
}

function cleanSidecar(entry: string): string {
  // Here, no tag means any tag.
  const clean = cleanReference(entry).replace(entry.endsWith(':latest') ? /$/ : /:latest$/, '');
  const parsed = parseReference(clean);
  if ('error' in parsed) throw Problem.inField(400, 'sidecarImages', `“${entry}”: ${parsed.error}`);
  return clean;
}

const cleanList = (entries: string[], clean: (entry: string) => string) => [
  ...new Set(entries.filter(Boolean).map(clean)),
];

/** The changes in clean form, or a problem on the field at fault. */
export function checkSettings(changes: Partial<EditableSettings>): Partial<EditableSettings> {
  const clean = { ...changes };
  if (changes.allowedRegistries)
    clean.allowedRegistries = cleanList(changes.allowedRegistries, cleanRegistry);
  if (changes.sidecarImages) clean.sidecarImages = cleanList(changes.sidecarImages, cleanSidecar);
  return clean;
}
