// An ImageStream as the catalog understands it. A malformed annotation costs only itself.
import type { Package } from '@slipway/shared/api/images';
import { noticeSchema, type Notice } from '@slipway/shared/api/notices';
import { z } from 'zod';
import { jsonString } from '../../lib/kube/annotations';
import { namespaceOf } from '../../lib/kube/objects';
import { importFailure, statusTag, type ImageStream, type SpecTag } from './image-stream';
import { STREAM_KEYS, STREAM_LABELS, TAG_KEYS } from './keys';
import { internalPullSpec, internalRepository, normalizePullSpec, pullSpecOf } from './resolve';

export type Purpose = 'workbench' | 'tensorboard';

export interface Build {
  pullSpec: string;
  /** Null for a `reference` tag, which is never looked up. */
  digest: string | null;
  created: string;
  /** Every canonical spelling of this build, under either reference policy. */
  pullSpecs: string[];
}

export interface CatalogTag {
  name: string;
  software: Package[];
  packages: Package[];
  recommended: boolean;
  default: boolean;
  outdated: boolean;
  hidden: boolean;
  disabled: boolean;
  retirement?: Notice;
  buildCommit?: string;
  /** The version of TensorBoard in the image, as its admin declares it. */
  version?: string;
  readsS3: boolean;
  /** Newest first; empty until the first import. */
  builds: Build[];
  importError?: string;
}

export interface CatalogImage {
  namespace: string;
  name: string;
  displayName: string;
  description: string;
  order: number;
  purpose?: Purpose | 'runtime';
  enabled: boolean;
  lookupLocal: boolean;
  internalRepository?: string;
  /** The projects that may use it. Empty means all. */
  projects: string[];
  kind: 'jupyter' | 'code-server';
  homeFolder: string;
  port: number;
  /** Best first. */
  tags: CatalogTag[];
  /** What is wrong with its annotations. */
  problems: string[];
}

const isTrue = (value: string | undefined) => value?.trim().toLowerCase() === 'true';

const NOT_PACKAGES = 'is not a list of {"name", "version"} objects';
const packageList = jsonString.pipe(
  z.array(
    z.object({ name: z.string(NOT_PACKAGES), version: z.coerce.string().default('') }, NOT_PACKAGES),
    NOT_PACKAGES,
  ),
);
const wholeNumber = z
  .string()
  .trim()
  .regex(/^-?\d{1,9}$/, 'is not a whole number')
  .transform(Number);
const port = wholeNumber.refine((value) => value > 0 && value < 65_536, 'is not a port number');
const folder = z.string().trim().regex(/^\/./, 'is not an absolute path');

const version = z
  .string()
  .trim()
  .regex(/^v?\d+\.\d+[\w.-]*$/i, 'is not a version such as 2.20')
  .transform((text) => text.replace(/^v/i, ''));

const kind = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.enum(['jupyter', 'code-server'], 'is neither jupyter nor code-server'));
const notice = jsonString.pipe(noticeSchema);

type Read = <T>(key: string, schema: z.ZodType<T>, fallback: T) => T;

function reader(annotations: Record<string, string>, where: string, problems: string[]): Read {
  return (key, schema, fallback) => {
    if (annotations[key] === undefined) return fallback;
    const { data, error } = schema.safeParse(annotations[key]);
    if (error) problems.push(`The annotation ${key}${where} ${error.issues[0]?.message ?? 'is malformed'}.`);
    return data ?? fallback;
  };
}

function readTag(stream: ImageStream, tag: SpecTag, problems: string[]): CatalogTag {
  const annotations = tag.annotations ?? {};
  const read = reader(annotations, ` of tag ${tag.name}`, problems);
  const status = statusTag(stream, tag.name);
  const failure = importFailure(status);
  return {
    name: tag.name,
    software: read(TAG_KEYS.software, packageList, []),
    packages: read(TAG_KEYS.packages, packageList, []),
    recommended: isTrue(annotations[TAG_KEYS.recommended]),
    default: isTrue(annotations[TAG_KEYS.default]),
    outdated: isTrue(annotations[TAG_KEYS.outdated]),
    hidden: annotations[TAG_KEYS.keywords]?.split(',').includes('hidden') ?? false,
    disabled: isTrue(annotations[TAG_KEYS.disabled]),
    // A notice that cannot be read still retires the tag.
    retirement: read(
      TAG_KEYS.retirement,
      notice,
      TAG_KEYS.retirement in annotations ? { message: '' } : undefined,
    ),
    buildCommit: annotations[TAG_KEYS.buildCommit],
    version: read<string | undefined>(TAG_KEYS.version, version, undefined),
    readsS3: isTrue(annotations[TAG_KEYS.readsS3]),
    builds: (status?.items ?? []).map((item) => ({
      pullSpec: pullSpecOf(stream, tag.name, item),
      digest: item.image || null,
      created: item.created,
      pullSpecs: [item.dockerImageReference, internalPullSpec(stream, item) ?? []]
        .flat()
        .map(normalizePullSpec),
    })),
    importError: failure && (failure.message ?? failure.reason ?? 'The import failed.'),
  };
}

/** Runs of digits compare as numbers, so 3.10 is above 3.9. */
export const compareNaturally = new Intl.Collator('en', { numeric: true }).compare;

const bestFirst = (a: CatalogTag, b: CatalogTag) =>
  Number(b.recommended) - Number(a.recommended) ||
  Number(b.default) - Number(a.default) ||
  compareNaturally(b.name, a.name) ||
  (a.name < b.name ? 1 : -1);

export function readStream(stream: ImageStream): CatalogImage {
  const { name, annotations = {}, labels = {} } = stream.metadata;
  const problems: string[] = [];
  const read = reader(annotations, '', problems);
  const labelled = (Object.keys(STREAM_LABELS) as (keyof typeof STREAM_LABELS)[]).filter(
    (use) => STREAM_LABELS[use] in labels,
  );
  const switchedOn = labelled.find((use) => isTrue(labels[STREAM_LABELS[use]]));
  return {
    namespace: namespaceOf(stream),
    name,
    displayName: annotations[STREAM_KEYS.displayName]?.trim() || name,
    description: annotations[STREAM_KEYS.description] ?? '',
    order: read(STREAM_KEYS.order, wholeNumber, 100),
    purpose: switchedOn ?? labelled[0],
    enabled: (switchedOn !== undefined || labelled.length === 0) && !isTrue(annotations[STREAM_KEYS.hidden]),
    lookupLocal: stream.spec?.lookupPolicy?.local ?? false,
    internalRepository: internalRepository(stream),
    projects:
      annotations[STREAM_KEYS.projects]
        ?.toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean) ?? [],
    kind: read(STREAM_KEYS.kind, kind, 'jupyter'),
    homeFolder: read(STREAM_KEYS.homeFolder, folder, '/opt/app-root/src'),
    port: read(STREAM_KEYS.port, port, 8888),
    tags: (stream.spec?.tags ?? []).map((tag) => readTag(stream, tag, problems)).sort(bestFirst),
    problems,
  };
}
