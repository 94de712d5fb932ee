import { imageSchema } from '@slipway/shared/api/images';
import { listOf } from '@slipway/shared/api/list';
import { projectParams } from '@slipway/shared/api/projects';
import type { Catalog } from '../../../domain/catalog/catalog';
import { Notebooks } from '../../../domain/workbenches/notebook';
import { route } from '../../auth/guard';
import { errorResponses, PROJECT_PATH, type Api } from '../../http/api';
import { listImages } from './list-images';

/** Whoever may list Notebooks in a project may see what that project is offered. */
export async function imageRoutes(api: Api, { catalog }: { catalog: Catalog }): Promise<void> {
  api.get(
    `${PROJECT_PATH}/images`,
    route(
      { verb: 'list', kind: Notebooks, evenIfAbsent: true },
      'The images that this project may choose, in display order',
      {
        params: projectParams,
        response: { 200: listOf(imageSchema), ...errorResponses },
      },
    ),
    ({ params }) => ({ items: listImages(catalog, params.project) }),
  );
}
