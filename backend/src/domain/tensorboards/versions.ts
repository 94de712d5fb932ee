import type { TensorboardVersion } from '@slipway/shared/api/tensorboards';
import { formatSelection } from '@slipway/shared/selection';
import type { Catalog } from '../catalog/catalog';
import { offers, type Offer } from '../catalog/policy';
import { compareNaturally } from '../catalog/read-stream';

/** The allow-list, newest version first. */
const offered = (catalog: Catalog, project: string) =>
  offers(catalog, { project, purpose: 'tensorboard', use: 'new' }).sort((a, b) =>
    compareNaturally(b.tag.version ?? '', a.tag.version ?? ''),
  );

/** The newest version that is marked as the default, or else the newest. Only the catalog's streams count. */
export function defaultVersion(catalog: Catalog, project: string): Offer | undefined {
  const versions = offered(catalog, project).filter(({ from }) => from.namespace === catalog.namespace);
  return versions.find(({ tag }) => tag.default) ?? versions[0];
}

export function listVersions(catalog: Catalog, project: string): TensorboardVersion[] {
  const fallback = defaultVersion(catalog, project);
  return offered(catalog, project).map(({ from, tag }) => ({
    version: tag.version ?? '',
    selection: formatSelection(from),
    namespace: from.namespace,
    default: tag === fallback?.tag,
    readsS3: tag.readsS3,
  }));
}
