import { idempotencyHeaders } from '@slipway/shared/api/edits';
import { listOf } from '@slipway/shared/api/list';
import { namedParams, projectParams } from '@slipway/shared/api/projects';
import {
  createTensorboardSchema,
  editTensorboardSchema,
  tensorboardSchema,
  tensorboardVersionSchema,
} from '@slipway/shared/api/tensorboards';
import type { Catalog } from '../../../domain/catalog/catalog';
import { listVersions } from '../../../domain/tensorboards/versions';
import { Viewers } from '../../../domain/tensorboards/viewer';
import { route } from '../../auth/guard';
import { deleted, errorResponses, PROJECT_PATH, type Api } from '../../http/api';
import { idempotencyKeyOf } from '../workloads/idempotency';
import type { TensorboardService } from './service';

interface Options {
  tensorboards: TensorboardService;
  catalog: Catalog;
}

export async function tensorboardRoutes(api: Api, { tensorboards, catalog }: Options): Promise<void> {
  api.get(
    `${PROJECT_PATH}/tensorboard-versions`,
    route(
      { verb: 'list', kind: Viewers, evenIfAbsent: true },
      'The versions that this project may choose, newest first',
      {
        params: projectParams,
        response: { 200: listOf(tensorboardVersionSchema), ...errorResponses },
      },
    ),
    ({ params }) => ({ items: listVersions(catalog, params.project) }),
  );

  api.post(
    `${PROJECT_PATH}/tensorboards`,
    route({ verb: 'create', kind: Viewers }, 'Create a TensorBoard and start it', {
      params: projectParams,
      headers: idempotencyHeaders,
      body: createTensorboardSchema,
      response: { 201: tensorboardSchema, ...errorResponses },
    }),
    async (request, reply) => {
      const { params, body, caller } = request;
      return reply
        .code(201)
        .send(await tensorboards.create(params.project, caller.user, body, idempotencyKeyOf(request)));
    },
  );

  api.delete(
    `${PROJECT_PATH}/tensorboards/:name`,
    route({ verb: 'delete', kind: Viewers }, 'Delete a TensorBoard. The files of its runs are kept', {
      params: namedParams,
      response: deleted,
    }),
    async ({ params }, reply) => {
      await tensorboards.workloadService.delete(params);
      return reply.code(204).send(null);
    },
  );

  api.patch(
    `${PROJECT_PATH}/tensorboards/:name`,
    route(
      { verb: 'patch', kind: Viewers },
      'Change the given fields. A new version or new runs restart a running TensorBoard',
      {
        params: namedParams,
        body: editTensorboardSchema,
        response: { 200: tensorboardSchema, ...errorResponses },
      },
    ),
    ({ params, body, caller }) => tensorboards.edit(params, caller.user, body),
  );
}
