// The one rule for what a project may run. The page, the API and the controller all ask it.
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from './catalog';
import type { TagRef } from './image-stream';
import type { Build, CatalogImage, CatalogTag, Purpose } from './read-stream';

export interface Question {
  project: string;
  purpose: Purpose;
  /** Outdated and hidden tags are withheld from new use, but whoever has one may start it again. */
  use: 'new' | 'existing';
}

export interface Offer {
  offered: true;
  from: TagRef;
  image: CatalogImage;
  tag: CatalogTag;
  build: Build;
}

export interface Refusal {
  offered: false;
  reason: 'Unknown' | 'Disabled' | 'Outdated' | 'NotImported' | 'Malformed';
  message: string;
}

/** The namespaces whose streams a project may use, the catalog first. */
export const sourcesOf = (catalog: Catalog, project: string): string[] =>
  catalog.settings.allowProjectStreams && project !== catalog.namespace
    ? [catalog.namespace, project]
    : [catalog.namespace];

/** A project's own streams need no label, as in Open Data Hub, but must be open to look-up by name. */
const serves = (image: CatalogImage, { project, purpose }: Question) =>
  purpose === (image.purpose ?? (image.namespace === project && image.lookupLocal ? 'workbench' : undefined));

export function decide(catalog: Catalog, question: Question, from: TagRef): Offer | Refusal {
  const selection = formatSelection(from);
  const refuse = (reason: Refusal['reason'], message: string): Refusal => ({
    offered: false,
    reason,
    message,
  });

  // Said before anything is looked up, so that a refusal tells nothing about other namespaces.
  if (!sourcesOf(catalog, question.project).includes(from.namespace)) {
    return refuse(
      'Unknown',
      `${selection} is taken from the namespace “${from.namespace}”, which is outside the catalog.`,
    );
  }
  const image = catalog.image(from.namespace, from.stream);
  if (!image || !serves(image, question)) return refuse('Unknown', `${selection} is not in the catalog.`);
  if (!image.enabled) return refuse('Disabled', `An admin has disabled the image of ${selection}.`);

  const tag = catalog.tag(from);
  if (!tag) return refuse('Unknown', `The image ${from.stream} has no tag ${from.tag}.`);
  if (question.use === 'new' && (tag.outdated || tag.hidden)) {
    return refuse(
      'Outdated',
      `${selection} is ${tag.outdated ? 'outdated' : 'hidden'}, and no longer offered for new work.`,
    );
  }
  if (question.purpose === 'tensorboard' && !tag.version)
    return refuse('Malformed', `${selection} does not declare its version of TensorBoard.`);
  const [build] = tag.builds;
  if (!build) {
    const cause = tag.importError
      ? `could not be imported: ${tag.importError}`
      : 'has not been imported yet.';
    return refuse('NotImported', `${selection} ${cause}`);
  }
  return { offered: true, from, image, tag, build };
}

/** The verdict on every tag within the project's reach, best first. */
export function survey(catalog: Catalog, question: Question) {
  return sourcesOf(catalog, question.project)
    .flatMap((namespace) => catalog.imagesIn(namespace))
    .map((image) => ({
      image,
      verdicts: image.tags.map((tag) => ({
        tag,
        verdict: decide(catalog, question, { namespace: image.namespace, stream: image.name, tag: tag.name }),
      })),
    }));
}

export const offers = (catalog: Catalog, question: Question): Offer[] =>
  survey(catalog, question).flatMap(({ verdicts }) =>
    verdicts.flatMap(({ verdict }) => (verdict.offered ? verdict : [])),
  );
