import type { Build, Image } from '@slipway/shared/api/images';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { blockOf } from '../../../domain/catalog/deprecations';
import { evaluateAll } from '../../../domain/catalog/policy';
import type { CatalogTag } from '../../../domain/catalog/read-stream';

/** The workbench images that a project may choose. Tags that are only waiting for an import are listed separately. */
export function listImages(catalog: Catalog, project: string): Image[] {
  return evaluateAll(catalog, { project, purpose: 'workbench', use: 'new' })
    .map(({ image: { name, namespace, displayName, description }, decisions }) => ({
      name,
      namespace,
      displayName,
      description,
      tags: decisions.flatMap(({ tag, decision }) =>
        decision.offered
          ? {
              name: tag.name,
              selection: formatSelection(decision.from),
              recommended: tag.recommended,
              software: tag.software,
              packages: tag.packages,
              digest: decision.build.digest,
            }
          : [],
      ),
      unavailableTags: decisions.flatMap(({ tag, decision }) =>
        !decision.offered && decision.reason === 'NotImported'
          ? { name: tag.name, reason: decision.message }
          : [],
      ),
    }))
    .filter(({ tags }) => tags.length > 0);
}

export const describeBuilds = (catalog: Catalog, { builds }: CatalogTag): Build[] =>
  builds
    .filter((build, index) => builds.findIndex(({ pullSpec }) => pullSpec === build.pullSpec) === index)
    .map(({ digest, created }) => ({
      digest,
      importedAt: created,
      blocked: blockOf(catalog, digest) !== undefined,
    }));
