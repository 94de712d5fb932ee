import type { Run, Tensorboard } from '@slipway/shared/api/tensorboards';
import { parseLocation } from '@slipway/shared/run-location';

/** As a run's source, in place of a volume's name, which cannot hold a colon. */
export const S3_SOURCE = 's3:';

export interface RunValues {
  name: string;
  source: string;
  /** The part after the source. It has the API's name for the whole, so that the server's objections land on it. */
  location: string;
}

export interface TensorboardValues {
  displayName: string;
  name: string;
  description: string;
  imageSelection: string;
  imageNamespace: string;
  runs: RunValues[];
  s3: { endpoint: string; secret: string; region: string };
}

export const EMPTY_S3 = { endpoint: '', secret: '', region: '' };

function runValues({ name, location }: Run): RunValues {
  const parsed = parseLocation(location);
  if ('error' in parsed) return { name, source: '', location };
  return parsed.scheme === 'pvc'
    ? { name, source: parsed.source, location: parsed.path }
    : { name, source: S3_SOURCE, location: `${parsed.source}/${parsed.path}` };
}

export const toFormValues = ({
  displayName,
  name,
  description,
  imageSelection,
  imageNamespace,
  runs,
  s3,
}: Tensorboard): TensorboardValues => ({
  displayName,
  name,
  description,
  imageSelection,
  imageNamespace: imageNamespace ?? '',
  runs: runs.map(runValues),
  s3: { ...EMPTY_S3, ...s3 },
});

/** A whole location that was pasted is taken as it is. */
export const locationOf = ({ source, location }: RunValues) =>
  /^\s*\w+:\/\//.test(location)
    ? location
    : source === S3_SOURCE
      ? `s3://${location.trim()}`
      : `pvc://${source}/${location.trim()}`;

export const usesS3 = (runs: RunValues[]) => runs.some((run) => /^\s*s3:/i.test(locationOf(run)));

export const toRequest = ({
  displayName,
  description,
  imageSelection,
  imageNamespace,
  runs,
  s3,
}: TensorboardValues) => ({
  displayName,
  description,
  ...(imageSelection && { imageSelection, imageNamespace }),
  runs: runs.map((run) => ({ name: run.name, location: locationOf(run) })),
  s3: usesS3(runs) ? s3 : undefined,
});
