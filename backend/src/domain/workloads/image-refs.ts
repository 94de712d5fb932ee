// Works out which tag, if any, each container's `image` refers to. docs/notebooks.md lists the accepted forms.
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
  /** The tag that supplies this container's image. Without one, `written` is the pull spec. */
  from?: TagRef;
}

/**
 * True if `image` is blank, the selection itself, or the bare `:tag` that Open Data Hub writes if it has no registry.
 */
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

/** OpenShift's `lookupPolicy.local`: a bare name refers to the stream of that name in the resource's namespace. */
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
    // A paused trigger counts only if the image is a placeholder, and not a real pull spec.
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

/** The main container's tag. Falls back to the selection annotation if the container names a pull spec. */
export const mainTag = <R extends Resource>(kind: WorkloadKind<R>, resource: R, catalog: Catalog) =>
  readImageRefs(kind, resource, catalog).refs.find(({ main }) => main)?.from ??
  annotatedTag(resource, catalog);

/** Sets each container that follows a tag back to `stream:tag`, so that the webhook resolves it to the newest build. */
export function writeSelections<R extends Resource>(kind: WorkloadKind<R>, draft: R, catalog: Catalog): void {
  for (const { container, from } of readImageRefs(kind, draft, catalog).refs)
    if (from) kind.setImage(draft, container, formatSelection(from));
}
