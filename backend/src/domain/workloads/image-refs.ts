// What each container's `image` means. docs/notebooks.md has the table of forms.
import { formatSelection, parseSelection } from '@slipway/shared/selection';
import { allContainers, namespaceOf, type KubeObject } from '../../lib/kube/objects';
import type { Catalog } from '../catalog/catalog';
import type { TagRef } from '../catalog/image-stream';
import { readTriggers, TRIGGER_ERRORS } from '../catalog/triggers';
import { KEYS } from '../keys/keys';
import { mainContainer, type Resource, type WorkloadKind } from './workload-kind';

export interface ContainerImageRef {
  container: string;
  main: boolean;
  /** The `image` field, trimmed. */
  written: string;
  /** The tag that fills this container. Without one, `written` is meant literally. */
  from?: TagRef;
}

/** Blank, the selection itself, or the bare `:tag` that Open Data Hub writes where it has no registry. */
export const isPlaceholderFor = (written: string, from: TagRef) =>
  ['', formatSelection(from), `:${from.tag}`].includes(written) ||
  (from.tag === 'latest' && written === from.stream);

export function annotatedTag(
  { metadata: { annotations = {} } }: KubeObject,
  catalog: Catalog,
): TagRef | undefined {
  const selection = parseSelection(annotations[KEYS.selection] ?? '');
  return (
    selection && { namespace: annotations[KEYS.imageNamespace]?.trim() || catalog.namespace, ...selection }
  );
}

/** OpenShift's `lookupPolicy.local`: a bare name means the stream of that name beside the resource. */
function localTag(written: string, namespace: string, catalog: Catalog): TagRef | undefined {
  const selection = parseSelection(written.includes(':') ? written : `${written}:latest`);
  return selection && catalog.image(namespace, selection.stream)?.lookupLocal
    ? { namespace, ...selection }
    : undefined;
}

export function readImageRefs<R extends Resource>(kind: WorkloadKind<R>, resource: R, catalog: Catalog) {
  const spec = kind.podSpec(resource);
  const { triggers, error } = readTriggers(resource, spec, (from) => catalog.resolve(from) !== undefined);
  const annotated = annotatedTag(resource, catalog);
  const mainName = mainContainer(kind, resource, spec)?.name;

  const refs = allContainers(spec).map(({ name, image = '' }): ContainerImageRef => {
    const written = image.trim();
    const main = name === mainName;
    // A paused trigger leaves a real pull spec alone.
    const triggered = triggers.findLast(
      ({ container, from, paused }) => container === name && (!paused || isPlaceholderFor(written, from)),
    );
    const selected = main && annotated && isPlaceholderFor(written, annotated) ? annotated : undefined;
    const implied = () => (main ? kind.impliedTag?.(written, catalog, namespaceOf(resource)) : undefined);
    return {
      container: name,
      main,
      written,
      from: triggered?.from ?? selected ?? localTag(written, namespaceOf(resource), catalog) ?? implied(),
    };
  });
  return {
    refs,
    triggers,
    triggerProblem: error && `The annotation ${KEYS.triggers} ${TRIGGER_ERRORS[error]}.`,
  };
}

/** The tag of the main container, also where a pull spec runs in its place. */
export const mainTag = <R extends Resource>(kind: WorkloadKind<R>, resource: R, catalog: Catalog) =>
  readImageRefs(kind, resource, catalog).refs.find(({ main }) => main)?.from ??
  annotatedTag(resource, catalog);

/** Puts each container that follows a tag back to its selection, so that the next resolving takes the newest build. */
export function writeSelections<R extends Resource>(kind: WorkloadKind<R>, draft: R, catalog: Catalog): void {
  for (const { container, from } of readImageRefs(kind, draft, catalog).refs)
    if (from) kind.setImage(draft, container, formatSelection(from));
}
