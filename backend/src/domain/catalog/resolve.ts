import {
  digestOf,
  isDigest,
  parseReference,
  repositoryOf,
  withDockerDefaults,
} from '@slipway/shared/image-reference';
import { specTag, statusTag, type ImageStream, type TagItem } from './image-stream';

/** The stream's repository in the cluster's own registry. Undefined where there is no such registry. */
export function internalRepository(stream: ImageStream): string | undefined {
  const parsed = parseReference(stream.status?.dockerImageRepository ?? '');
  return 'error' in parsed ? undefined : repositoryOf(parsed);
}

export function internalPullSpec(stream: ImageStream, { image }: TagItem): string | undefined {
  const repository = internalRepository(stream);
  return repository && image ? `${repository}${isDigest(image) ? '@' : ':'}${image}` : undefined;
}

/** The pull spec of one entry in a tag's history, under the tag's reference policy. */
export function pullSpecOf(stream: ImageStream, tag: string, item: TagItem): string {
  const local = specTag(stream, tag)?.referencePolicy?.type === 'Local';
  return (local ? internalPullSpec(stream, item) : undefined) ?? item.dockerImageReference;
}

/** What an OpenShift trigger on this tag would write. `from.name` is never a fallback. */
export function resolveTag(stream: ImageStream | undefined, name: string): string | undefined {
  const tag = name || 'latest';
  const item = stream && statusTag(stream, tag)?.items?.[0];
  return item && pullSpecOf(stream, tag, item);
}

/** Gives equal strings for pull specs of the same image: defaults are filled in, and a digest replaces a tag. */
export function normalizePullSpec(pullSpec: string): string {
  const parsed = parseReference(pullSpec);
  if ('error' in parsed) return pullSpec;
  const { registry, path } = withDockerDefaults(parsed);
  return `${registry}/${path}${parsed.digest ? `@${parsed.digest}` : `:${parsed.tag ?? 'latest'}`}`;
}

/** Compares by digest where both have one, because registries and controllers spell one build in several ways. */
export function isSameBuild(a: string, b: string): boolean {
  const [first, second] = [digestOf(a), digestOf(b)];
  return first && second ? first === second : normalizePullSpec(a) === normalizePullSpec(b);
}
