import type { EditableSettings } from '@slipway/shared/api/settings';
import { CUSTOM_SIZE, type Amounts, type Size } from '@slipway/shared/api/sizes';
import { cleanReference, parseReference } from '@slipway/shared/image-reference';
import { parseQuantity } from '@slipway/shared/quantity';
import { parseAmountField, parseAmountFields } from '../../http/amount';
import { Problem } from '../../http/problem';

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
  // In this setting, an entry without a tag allows every tag.
  const clean = cleanReference(entry).replace(entry.endsWith(':latest') ? /$/ : /:latest$/, '');
  const parsed = parseReference(clean);
  if ('error' in parsed) throw Problem.inField(400, 'sidecarImages', `“${entry}”: ${parsed.error}`);
  return clean;
}

/** A name, a prefix that ends in `*`, or `name=value`. */
const cleanEntry = (field: string, example: string) => (entry: string) => {
  const clean = entry.replace(/\s*=\s*/, '=');
  if (!/^[\w./-]+(\*|=\S*)?$/.test(clean))
    throw Problem.inField(400, field, `“${entry}” is not a name, or a name and a value such as ${example}.`);
  return clean;
};

const cleanList = (entries: string[], clean: (entry: string) => string) => [
  ...new Set(entries.filter(Boolean).map(clean)),
];

function assertOrdered(field: string, low: Amounts, high: Amounts, message: string): void {
  const above = (['cpu', 'memory'] as const).find(
    (name) => (parseQuantity(low[name]) ?? 0) > (parseQuantity(high[name]) ?? 0),
  );
  if (above) throw Problem.inField(422, `${field}.${above}`, message);
}

function assertDistinct(field: string, entries: { name: string }[]): void {
  const index = entries.findIndex(
    ({ name }, at) => name === CUSTOM_SIZE || entries.findIndex((other) => other.name === name) < at,
  );
  if (index >= 0) throw Problem.inField(422, `${field}.${index}.name`, 'This name is taken.');
}

function cleanSize(size: Size, index: number): Size {
  const [requests, limits] = [
    parseAmountFields(`sizes.${index}.requests`, size.requests),
    parseAmountFields(`sizes.${index}.limits`, size.limits),
  ];
  assertOrdered(`sizes.${index}.requests`, requests, limits, 'A size cannot reserve more than its limit.');
  return { ...size, requests, limits };
}

/** Returns the normalized changes, or throws a problem that names the invalid field. */
export function checkSettings(changes: Partial<EditableSettings>): Partial<EditableSettings> {
  const clean = { ...changes };
  if (changes.allowedRegistries)
    clean.allowedRegistries = cleanList(changes.allowedRegistries, cleanRegistry);
  if (changes.sidecarImages) clean.sidecarImages = cleanList(changes.sidecarImages, cleanSidecar);
  if (changes.allowedPodFields)
    clean.allowedPodFields = cleanList(
      changes.allowedPodFields,
      cleanEntry('allowedPodFields', 'runtimeClassName=nvidia'),
    );
  if (changes.allowedPodMetadata)
    clean.allowedPodMetadata = cleanList(
      changes.allowedPodMetadata,
      cleanEntry('allowedPodMetadata', 'kueue.x-k8s.io/queue-name=research'),
    );
  if (changes.sizes) clean.sizes = changes.sizes.map(cleanSize);
  assertDistinct('sizes', changes.sizes ?? []);
  assertDistinct('accelerators', changes.accelerators ?? []);
  if (changes.homeVolumeSize !== undefined)
    clean.homeVolumeSize = parseAmountField('homeVolumeSize', changes.homeVolumeSize, 'bytes');
  if (changes.customSize) {
    clean.customSize = {
      min: parseAmountFields('customSize.min', changes.customSize.min),
      max: parseAmountFields('customSize.max', changes.customSize.max),
    };
    assertOrdered(
      'customSize.min',
      clean.customSize.min,
      clean.customSize.max,
      'The minimum cannot be above the maximum.',
    );
  }
  const { defaultMinutes = 0, maxMinutes = 0 } = changes.workbenchIdle ?? {};
  if (maxMinutes > 0 && defaultMinutes > maxMinutes)
    throw Problem.inField(422, 'workbenchIdle.defaultMinutes', 'The default cannot be above the maximum.');
  return clean;
}
