import { listOf } from '@slipway/shared/api/list';
import { projectParams } from '@slipway/shared/api/projects';
import { volumeSchema } from '@slipway/shared/api/volumes';
import { PROJECT_PATH, refusals, type Api } from '../http/api';
import { Claims } from '../kube/kinds';
import { namespaceOf, type Claim } from '../kube/objects';
import type { Store } from '../kube/store';

export function storageRoutes(api: Api, claims: Store<Claim>): void {
  const claimsIn = claims.index(namespaceOf);
  api.get(
    `${PROJECT_PATH}/volumes`,
    {
      config: { access: { verb: 'list', kind: Claims } },
      schema: {
        summary: 'The project’s volumes',
        params: projectParams,
        response: { 200: listOf(volumeSchema), ...refusals },
      },
    },
    ({ params }) => ({
      items: claimsIn(params.project)
        .map(({ metadata, spec }) => ({
          name: metadata.name,
          size: spec?.resources?.requests?.storage ?? '',
        }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    }),
  );
}
