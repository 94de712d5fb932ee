export interface RunLocation {
  scheme: 'pvc' | 's3';
  /** The claim or the bucket. */
  source: string;
  /** Taken literally, with no percent-decoding. Empty for the whole volume or bucket. */
  path: string;
}

export const LOCATION_FORMS = 'Use pvc://<volume>/<folder> or s3://<bucket>/<folder>.';

/** Returns the parsed location, or an error message. */
export function parseLocation(text: string): RunLocation | { error: string } {
  const [, scheme, source = '', rest = ''] =
    /^(pvc|s3):\/\/([a-z0-9][\w.-]*)(?:\/(.*))?$/is.exec(text.trim()) ?? [];
  if (!scheme) return { error: `This is not a location that a TensorBoard can read. ${LOCATION_FORMS}` };
  const folders = rest.split('/').filter((folder) => folder !== '' && folder !== '.');
  if (folders.includes('..')) return { error: `A folder may not be “..”. ${LOCATION_FORMS}` };
  if (/\p{Cc}/u.test(rest))
    return { error: 'A folder’s name may not contain a line break or another control character.' };
  const path = folders.join('/');
  return scheme.toLowerCase() === 'pvc'
    ? { scheme: 'pvc', source: source.toLowerCase(), path }
    : { scheme: 's3', source, path };
}

export const formatLocation = ({ scheme, source, path }: RunLocation) => `${scheme}://${source}/${path}`;
