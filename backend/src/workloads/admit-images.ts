// Applies the catalog's policy to every container of a Notebook or Viewer, and resolves those that name a tag.
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../catalog/catalog';
import type { TagRef } from '../catalog/image-stream';
import { decide, offers, type Offer, type Question } from '../catalog/policy';
import { canonical } from '../catalog/resolve';
import { namespaceOf } from '../kube/objects';
import { readImageForms, standsFor, type ImageForm } from './image-forms';
import type { Resource, WorkloadKind } from './workload-kind';

export interface ContainerImage {
  container: string;
  /** The pull spec to run. */
  image: string;
  from?: TagRef;
}

export type Admission = { images: ContainerImage[] } | { refusal: string };

/** The offered tag of which the pull spec is a build, or the name in the internal registry. */
export function offerBehind(catalog: Catalog, question: Question, pullSpec: string): Offer | undefined {
  const wanted = canonical(pullSpec);
  return offers(catalog, question).find(
    ({ image, tag }) =>
      tag.builds.some(({ spellings }) => spellings.includes(wanted)) ||
      (image.internalRepository !== undefined &&
        wanted === canonical(`${image.internalRepository}:${tag.name}`)),
  );
}

/** An entry without a tag or digest allows the whole repository. */
function isAllowedSidecar(catalog: Catalog, pullSpec: string): boolean {
  const wanted = canonical(pullSpec);
  return catalog.settings.sidecarImages
    .map((entry) => entry.trim())
    .some(
      (entry) =>
        canonical(entry) === wanted ||
        canonical(entry + (/(@[^@]*|:[^:/]*)$/.exec(wanted)?.[0] ?? '')) === wanted,
    );
}

function admitInProject(
  catalog: Catalog,
  question: Question,
  { container, main, written, from }: ImageForm,
): ContainerImage | string {
  const literal = !from || !standsFor(written, from);
  if (literal && !offerBehind(catalog, question, written) && (main || !isAllowedSidecar(catalog, written))) {
    const mismatch = from ? ` Its trigger names ${formatSelection(from)}; the two must agree.` : '';
    return `The image “${written}” of container ${container} is not offered in this project.${mismatch}`;
  }
  if (!from) return { container, image: written };
  const verdict = decide(catalog, question, from);
  return verdict.offered ? { container, image: verdict.build.pullSpec, from } : verdict.message;
}

function admitElsewhere(catalog: Catalog, { container, written, from }: ImageForm): ContainerImage | string {
  if (!from) return { container, image: written };
  const image = catalog.resolve(from);
  return image
    ? { container, image, from }
    : `${formatSelection(from)} has no imported image in “${from.namespace}”.`;
}

export function admitImages<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
  catalog: Catalog,
  use: Question['use'],
): Admission {
  const question = { project: namespaceOf(resource), purpose: kind.purpose, use };
  const { forms, triggerProblem } = readImageForms(kind, resource, catalog);
  if (!forms.some(({ main }) => main)) return { refusal: `This ${kind.resource.kind} has no container.` };

  const images: ContainerImage[] = [];
  for (const form of forms) {
    const result =
      !form.from && !form.written
        ? `Container ${form.container} has no image, and no trigger or selection names one.`
        : catalog.isProject(question.project)
          ? admitInProject(catalog, question, form)
          : admitElsewhere(catalog, form);
    if (typeof result === 'string')
      return { refusal: triggerProblem ? `${result} ${triggerProblem}` : result };
    images.push(result);
  }
  return { images };
}
