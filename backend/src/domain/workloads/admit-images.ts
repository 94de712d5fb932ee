// Applies the catalog's policy to every container of a Notebook or Viewer, and resolves those that name a tag.
import { digestOf } from '@slipway/shared/image-reference';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog, Enforcement } from '../catalog/catalog';
import type { TagRef } from '../catalog/image-stream';
import { blockOf } from '../catalog/notices';
import { decide, survey, type Offer, type Question } from '../catalog/policy';
import { canonical } from '../catalog/resolve';
import { namespaceOf } from '../../lib/kube/objects';
import { readImageForms, standsFor, type ImageForm } from './image-refs';
import { pinOf, type Resource, type WorkloadKind } from './workload-kind';

export interface ContainerImage {
  container: string;
  /** The pull spec to run. */
  image: string;
  from?: TagRef;
  /** It ran before its namespace was Slipway's to govern, and may go on running. */
  inherited?: boolean;
}

export type Admission = { images: ContainerImage[] } | { refusal: string };

export interface Circumstances {
  /** What the workload last started with. */
  started?: ContainerImage[];
  /** Whether a container's image is being chosen now, as opposed to started again. */
  isNew?: (form: ImageForm) => boolean;
  /** The containers to judge. By default, all. */
  only?: (form: ImageForm) => boolean;
  /** By default, what the settings say for its namespace. */
  enforcement?: Enforcement;
}

/** The offered tag of which the pull spec is a build, or the name in the internal registry. */
export function offerBehind(catalog: Catalog, question: Question, pullSpec: string): Offer | undefined {
  const wanted = canonical(pullSpec);
  for (const { image, verdicts } of survey(catalog, question)) {
    for (const { tag } of verdicts) {
      const build = tag.builds.find(({ spellings }) => spellings.includes(wanted));
      if (
        !build &&
        (!image.internalRepository || wanted !== canonical(`${image.internalRepository}:${tag.name}`))
      )
        continue;
      const verdict = decide(
        catalog,
        question,
        { namespace: image.namespace, stream: image.name, tag: tag.name },
        build?.digest ?? undefined,
      );
      if (verdict.offered) return verdict;
    }
  }
  return undefined;
}

/** An entry without a tag or digest allows the whole repository. */
function isAllowedSidecar(catalog: Catalog, pullSpec: string): boolean {
  const wanted = canonical(pullSpec);
  const version = /(@[^@]*|:[^:/]*)$/.exec(wanted)?.[0] ?? '';
  return catalog.settings.sidecarImages.some((entry) =>
    [entry.trim(), entry.trim() + version].map(canonical).includes(wanted),
  );
}

function admitByPolicy(
  catalog: Catalog,
  question: Question,
  { container, main, written, from }: ImageForm,
  pin: string | undefined,
  started: ContainerImage[],
): ContainerImage | string {
  const literal = !from || !standsFor(written, from);
  const blocked = literal && blockOf(catalog, digestOf(written));
  if (blocked) return blocked.text;
  const inherited = started.find(
    (entry) => entry.inherited && entry.container === container && entry.image === written,
  );
  if (!from && inherited) return inherited;

  if (literal && !offerBehind(catalog, question, written) && (main || !isAllowedSidecar(catalog, written))) {
    const mismatch = from ? ` Its trigger names ${formatSelection(from)}; the two must agree.` : '';
    return `The image “${written}” of container ${container} is not offered in this project.${mismatch}`;
  }
  if (!from) return { container, image: written };
  const verdict = decide(catalog, question, from, pin);
  return verdict.offered ? { container, image: verdict.build.pullSpec, from } : verdict.message;
}

function admitAsWritten(
  catalog: Catalog,
  { container, written, from }: ImageForm,
  pin: string | undefined,
  outside: boolean,
): ContainerImage | string {
  if (!from) return { container, image: written, inherited: outside || undefined };
  const image = pin
    ? catalog.tag(from)?.builds.find(({ digest }) => digest === pin)?.pullSpec
    : catalog.resolve(from);
  return image
    ? { container, image, from }
    : `${formatSelection(from)} has no ${pin ? `build ${pin}` : 'imported image'} in “${from.namespace}”.`;
}

export function admitImages<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
  catalog: Catalog,
  circumstances: Circumstances = {},
): Admission {
  const project = namespaceOf(resource);
  const {
    started = [],
    isNew,
    only = () => true,
    enforcement = catalog.enforcement(project),
  } = circumstances;
  const { forms, triggerProblem } = readImageForms(kind, resource, catalog);
  if (!forms.some(({ main }) => main)) return { refusal: `This ${kind.resource.kind} has no container.` };

  const images: ContainerImage[] = [];
  for (const form of forms.filter(only)) {
    const pin = form.main ? pinOf(resource) : undefined;
    const result =
      !form.from && !form.written
        ? `Container ${form.container} has no image, and no trigger or selection names one.`
        : enforcement === 'enforce'
          ? admitByPolicy(
              catalog,
              { project, purpose: kind.purpose, use: isNew?.(form) ? 'new' : 'existing' },
              form,
              pin,
              started,
            )
          : admitAsWritten(catalog, form, pin, enforcement === 'outside');
    if (typeof result === 'string')
      return { refusal: triggerProblem ? `${result} ${triggerProblem}` : result };
    images.push(result);
  }
  return { images };
}
