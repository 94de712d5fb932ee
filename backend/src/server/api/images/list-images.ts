import type { Build, Image } from '@slipway/shared/api/images';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { blockOf } from '../../../domain/catalog/notices';
import { survey } from '../../../domain/catalog/policy';
import type { CatalogTag } from '../../../domain/catalog/read-stream';

/** The workbench images that a project may choose, with the tags that only lack an import named apart. */
export function listImages(catalog: Catalog, project: string): Image[] {
  return survey(catalog, { project, purpose: 'workbench', use: 'new' })
    .map(({ image: { name, namespace, displayName, description }, verdicts }) => ({
      name,
      namespace,
      displayName,
      description,
      tags: verdicts.flatMap(({ tag, verdict }) =>
        verdict.offered
          ? {
              name: tag.name,
              selection: formatSelection(verdict.from),
              recommended: tag.recommended,
              software: tag.software,
              packages: tag.packages,
              digest: verdict.build.digest,
            }
          : [],
      ),
      unavailableTags: verdicts.flatMap(({ tag, verdict }) =>
        !verdict.offered && verdict.reason === 'NotImported'
          ? { name: tag.name, reason: verdict.message }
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
