import {
  addTagSchema,
  adminImageSchema,
  editImageSchema,
  editTagSchema,
  importImageSchema,
} from '@slipway/shared/api/admin-images';
import { listOf } from '@slipway/shared/api/list';
import { z } from 'zod';
import { route } from '../../auth/guard';
import { ADMIN_PATH, deleted, noBody, refusals, type Api } from '../../http/api';
import type { Curator } from './service';

const IMAGES = `${ADMIN_PATH}/images`;
const ofImage = z.object({ name: z.string() });
const ofTag = ofImage.extend({ tag: z.string() });
const querystring = z.strictObject({
  force: z.stringbool().default(false).describe('Delete it even if it is in use.'),
});

export function curationRoutes(api: Api, curator: Curator): void {
  const response = { 200: adminImageSchema, ...refusals };
  const created = { 201: adminImageSchema, ...refusals };

  api.get(
    IMAGES,
    route('admin', 'Every image of the catalog, malformed ones too', {
      response: { 200: listOf(adminImageSchema), ...refusals },
    }),
    () => ({ items: curator.list() }),
  );
  api.post(
    IMAGES,
    route('admin', 'Import an image, after checking it against its registry', {
      body: importImageSchema,
      response: created,
    }),
    async ({ body }, reply) => reply.code(201).send(await curator.import(body)),
  );

  api.get(`${IMAGES}/:name`, route('admin', 'One image', { params: ofImage, response }), ({ params }) =>
    curator.get(params.name),
  );
  api.patch(
    `${IMAGES}/:name`,
    route('admin', 'Change the given fields of an image', {
      params: ofImage,
      body: editImageSchema,
      response,
    }),
    ({ params, body }) => curator.edit(params.name, body),
  );
  api.delete(
    `${IMAGES}/:name`,
    route('admin', 'Delete an image', { params: ofImage, querystring, response: deleted }),
    async ({ params, query }, reply) => {
      await curator.remove(params.name, undefined, query.force);
      return reply.code(204).send(null);
    },
  );

  api.post(
    `${IMAGES}/:name/tags`,
    route('admin', 'Add a tag', { params: ofImage, body: addTagSchema, response: created }),
    async ({ params, body }, reply) => {
      await curator.tags.add(params.name, body);
      return reply.code(201).send(curator.get(params.name));
    },
  );
  api.patch(
    `${IMAGES}/:name/tags/:tag`,
    route('admin', 'Change, mark or retire a tag', { params: ofTag, body: editTagSchema, response }),
    ({ params, body }) =>
      curator.tags.edit(params.name, params.tag, body).then(() => curator.get(params.name)),
  );
  api.post(
    `${IMAGES}/:name/tags/:tag/import`,
    route('admin', 'Import a tag again', { params: ofTag, body: noBody, response }),
    ({ params }) => curator.tags.reimport(params.name, params.tag).then(() => curator.get(params.name)),
  );
  api.delete(
    `${IMAGES}/:name/tags/:tag`,
    route('admin', 'Remove a tag', { params: ofTag, querystring, response: deleted }),
    async ({ params, query }, reply) => {
      await curator.remove(params.name, params.tag, query.force);
      return reply.code(204).send(null);
    },
  );
}
