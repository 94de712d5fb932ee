import { parseSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { evaluate, type Offer, type PolicyContext } from '../../../domain/catalog/policy';
import { Problem } from '../../http/problem';

export interface ImageChoice {
  imageSelection: string;
  imageNamespace?: string;
}

/** Returns the offer for the tag that a request names, or throws a 422 on `imageSelection`. */
export function chooseImage(
  catalog: Catalog,
  context: PolicyContext,
  { imageSelection, imageNamespace }: ImageChoice,
): Offer {
  const refuse = (message: string) => Problem.inField(422, 'imageSelection', message);
  const selection = parseSelection(imageSelection);
  if (!selection)
    throw refuse(
      'Choose a tag of the catalog, written stream:tag. A registry path or a digest is not accepted.',
    );

  const namespace = imageNamespace || catalog.namespace;
  const names = catalog.image(namespace, selection.stream)?.tags.map(({ name }) => name) ?? [];
  const [caseInsensitiveMatch, ...others] = names.filter(
    (name) => name.toLowerCase() === selection.tag.toLowerCase(),
  );
  const tag =
    caseInsensitiveMatch !== undefined && others.length === 0 ? caseInsensitiveMatch : selection.tag;

  const decision = evaluate(catalog, context, { namespace, stream: selection.stream, tag });
  if (!decision.offered) throw refuse(decision.message);
  return decision;
}
