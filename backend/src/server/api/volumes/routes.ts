import { idempotencyHeaders } from '@slipway/shared/api/edits';
import { listOf } from '@slipway/shared/api/list';
import { namedParams, projectParams } from '@slipway/shared/api/projects';
import { createVolumeSchema, growVolumeSchema, volumeSchema } from '@slipway/shared/api/volumes';
import { Claims } from '../../../lib/kube/kinds';
import { route } from '../../auth/guard';
import { deleted, errorResponses, PROJECT_PATH, type Api } from '../../http/api';
import { idempotencyKeyOf } from '../workloads/idempotency';
import type { VolumeService } from './service';

const VOLUMES = `${PROJECT_PATH}/volumes`;

export async function volumeRoutes(api: Api, { volumes }: { volumes: VolumeService }): Promise<void> {
  api.get(
    VOLUMES,
    route({ verb: 'list', kind: Claims }, 'The project’s volumes, and what uses each', {
      params: projectParams,
      response: { 200: listOf(volumeSchema), ...errorResponses },
    }),
    ({ params }) => ({ items: volumes.list(params.project) }),
  );

  api.post(
    VOLUMES,
    route({ verb: 'create', kind: Claims }, 'Create a volume', {
      params: projectParams,
      headers: idempotencyHeaders,
      body: createVolumeSchema,
      response: { 201: volumeSchema, ...errorResponses },
    }),
    async (request, reply) =>
      reply
        .code(201)
        .send(await volumes.create(request.params.project, request.body, idempotencyKeyOf(request))),
  );

  api.patch(
    `${VOLUMES}/:name`,
    route({ verb: 'patch', kind: Claims }, 'Grow a volume', {
      params: namedParams,
      body: growVolumeSchema,
      response: { 200: volumeSchema, ...errorResponses },
    }),
    ({ params, body }) => volumes.grow(params, body.size),
  );

  api.delete(
    `${VOLUMES}/:name`,
    route({ verb: 'delete', kind: Claims }, 'Delete an unused volume and its files', {
      params: namedParams,
      response: deleted,
    }),
    async ({ params }, reply) => {
      await volumes.delete(params);
      return reply.code(204).send(null);
    },
  );
}
