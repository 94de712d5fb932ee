import { TAG_PATTERN } from './selection';

/** `[registry/]path[:tag][@digest]`, as written: no default is filled in. */
export interface ImageReference {
  registry?: string;
  path: string;
  tag?: string;
  digest?: string;
}

const MAX_REPOSITORY_LENGTH = 255;
const HOST = /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d{1,5})?$/i;
const PATH_SEGMENT = /^[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*$/;
const DIGEST = /^(sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128})$/;

export const DIGEST_RULE = 'A digest is “sha256:” followed by exactly 64 hexadecimal digits.';

export const isDigest = (text: string) => DIGEST.test(text);

function splitAt(text: string, index: number): [string, string | undefined] {
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1)];
}

/** Returns the parsed reference, or an error message for a form field. */
export function parseReference(text: string): ImageReference | { error: string } {
  const [name, digest] = splitAt(text, text.indexOf('@'));
  const [repository, tag] = splitAt(name, name.indexOf(':', name.lastIndexOf('/') + 1));
  if (repository.length > MAX_REPOSITORY_LENGTH) {
    return { error: `The registry and path may have at most ${MAX_REPOSITORY_LENGTH} characters.` };
  }
  const [first, rest] = splitAt(repository, repository.indexOf('/'));
  const [registry, path] =
    rest !== undefined && (/[.:]/.test(first) || first === 'localhost')
      ? [first, rest]
      : [undefined, repository];

  if (registry !== undefined && !HOST.test(registry))
    return { error: `“${registry}” is not a registry host.` };
  if (!path.split('/').every((segment) => PATH_SEGMENT.test(segment))) {
    return {
      error: 'The path may contain only lower-case letters and digits, joined by “.”, “_”, “-” or “/”.',
    };
  }
  if (tag !== undefined && !TAG_PATTERN.test(tag)) {
    return {
      error: 'A tag has up to 128 letters, digits, “.”, “_” or “-”, and does not start with “.” or “-”.',
    };
  }
  if (digest !== undefined && !isDigest(digest)) {
    return { error: DIGEST_RULE };
  }
  return { registry, path, tag, digest };
}

export const repositoryOf = ({ registry, path }: ImageReference) => (registry ? `${registry}/${path}` : path);

/** Fills in what container tools imply: Docker Hub, and its `library/` folder. */
export function withDockerDefaults(reference: ImageReference): { registry: string; path: string } {
  const written = reference.registry?.toLowerCase() ?? 'docker.io';
  const registry = written === 'index.docker.io' ? 'docker.io' : written;
  const inLibrary = registry === 'docker.io' && !reference.path.includes('/');
  return { registry, path: inLibrary ? `library/${reference.path}` : reference.path };
}

export const digestOf = (pullSpec: string): string | undefined => pullSpec.split('@')[1];

/** Removes what people paste along with a reference: spaces, quotes, `docker pull` and a scheme. */
export function cleanReference(text: string): string {
  const bare = text
    .trim()
    .replace(/^(\$\s*)?(sudo\s+)?(docker|podman|crane)\s+(image\s+)?pull\s+/i, '')
    .replace(/^["'](.*)["']$/, '$1')
    .replace(/^(https?|docker|oci):\/\//i, '');
  // Letter case matters only in the tag.
  const [name, digest] = splitAt(bare, bare.indexOf('@'));
  const [repository, tag] = splitAt(name, name.indexOf(':', name.lastIndexOf('/') + 1));
  const version = tag ?? (digest === undefined && repository ? 'latest' : undefined);
  return `${repository.toLowerCase()}${version === undefined ? '' : `:${version}`}${digest === undefined ? '' : `@${digest.toLowerCase()}`}`;
}

/** Extracts a digest from pasted text: a digest, its 64 hexadecimal digits alone, or a whole image reference. */
export function findDigest(text: string): string | undefined {
  const last = text.trim().toLowerCase().split('@').at(-1) ?? '';
  return [last, `sha256:${last}`].find(isDigest);
}

export const shortDigest = (digest: string) => digest.slice(0, digest.indexOf(':') + 13);
