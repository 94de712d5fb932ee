// Writes an admin's fields onto a draft of an ImageStream. A field that is left out is left alone.
import type { ImageFields, TagFields } from '@slipway/shared/api/admin-images';
import type { ImageStream, SpecTag } from '../../../domain/catalog/image-stream';
import { STREAM_KEYS, STREAM_LABELS, TAG_KEYS } from '../../../domain/catalog/keys';
import { readStream } from '../../../domain/catalog/read-stream';

type Value = string | number | boolean | object | null | undefined;

/** `undefined` keeps a key, and `null` or an empty text removes it. */
function merge(
  before: Record<string, string> | null | undefined,
  changes: Record<string, Value>,
): Record<string, string> {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const merged = Object.entries({ ...before, ...Object.fromEntries(given) }).filter(
    ([key, value]) => changes[key] === undefined || (value !== null && value !== ''),
  );
  return Object.fromEntries(
    merged.map(([key, value]) => [key, typeof value === 'object' ? JSON.stringify(value) : String(value)]),
  );
}

export function writeImageFields(draft: ImageStream, fields: Partial<ImageFields>): void {
  const { metadata } = draft;
  if (fields.purpose !== undefined || fields.enabled !== undefined) {
    const before = readStream(draft);
    const purpose = fields.purpose ?? (before.purpose === 'tensorboard' ? before.purpose : 'workbench');
    const switched = {
      [STREAM_LABELS.workbench]: null,
      [STREAM_LABELS.tensorboard]: null,
      [STREAM_LABELS[purpose]]: fields.enabled ?? before.enabled,
    };
    metadata.labels = merge(metadata.labels, switched);
    metadata.annotations = merge(metadata.annotations, { [STREAM_KEYS.hidden]: null });
  }
  metadata.annotations = merge(metadata.annotations, {
    [STREAM_KEYS.displayName]: fields.displayName,
    [STREAM_KEYS.description]: fields.description,
    [STREAM_KEYS.order]: fields.order,
    [STREAM_KEYS.kind]: fields.kind,
    [STREAM_KEYS.homeFolder]: fields.homeFolder?.replace(/\/$/, ''),
    [STREAM_KEYS.port]: fields.port,
    [STREAM_KEYS.projects]: fields.projects?.join(','),
  });
}

export function writeTagFields(draft: ImageStream, tag: SpecTag, fields: Partial<TagFields>): void {
  if (fields.reference !== undefined) tag.from = { kind: 'DockerImage', name: fields.reference };
  const { scheduled = tag.importPolicy?.scheduled, insecure = tag.importPolicy?.insecure } = fields;
  tag.importPolicy = { ...tag.importPolicy, scheduled, insecure };
  // A mark that is off is removed: Open Data Hub takes any value of "outdated" for yes.
  const mark = (value: boolean | undefined) => (value === false ? null : value);
  tag.annotations = merge(tag.annotations, {
    [TAG_KEYS.software]: fields.software,
    [TAG_KEYS.packages]: fields.packages,
    [TAG_KEYS.recommended]: mark(fields.recommended),
    [TAG_KEYS.default]: mark(fields.default),
    [TAG_KEYS.outdated]: mark(fields.outdated),
    [TAG_KEYS.disabled]: mark(fields.disabled),
    [TAG_KEYS.readsS3]: mark(fields.readsS3),
    [TAG_KEYS.version]: fields.version,
    [TAG_KEYS.retirement]: fields.retirement,
  });
  // Of one image's tags, only one is recommended and only one is the default.
  for (const other of draft.spec?.tags?.filter((candidate) => candidate !== tag) ?? []) {
    other.annotations = merge(other.annotations, {
      [TAG_KEYS.recommended]: fields.recommended ? null : undefined,
      [TAG_KEYS.default]: fields.default ? null : undefined,
    });
  }
}

/** Both policies are spelled out, because their defaults differ between clusters. */
export const newTag = (name: string): SpecTag => ({
  name,
  importPolicy: { importMode: 'PreserveOriginal' },
  referencePolicy: { type: 'Source' },
});
