import { listOf } from '@slipway/shared/api/list';
import { namedParams, projectParams } from '@slipway/shared/api/projects';
import { sizeSchema } from '@slipway/shared/api/sizes';
import { createWorkbenchSchema, editWorkbenchSchema, workbenchSchema } from '@slipway/shared/api/workbenches';
import type { Catalog } from '../catalog/catalog';
import { PROJECT_PATH, refusals, type Api } from '../http/api';
import { workloadRoutes } from '../workloads/routes';
import { Notebooks } from './notebook';
import type { WorkbenchService } from './service';

export function workbenchRoutes(api: Api, workbenches: WorkbenchService, catalog: Catalog): void {
  const tags = ['workbenches'];
  workloadRoutes(api, workbenches.lifeCycle, workbenchSchema);

  api.post(
    `${PROJECT_PATH}/workbenches`,
    {
      config: { access: { verb: 'create', kind: Notebooks } },
      schema: {
        summary: 'Create a workbench and start it',
        tags,
        params: projectParams,
        body: createWorkbenchSchema,
        response: { 201: workbenchSchema, ...refusals },
      },
    },
    async ({ params, body, caller }, reply) =>
      reply.code(201).send(await workbenches.create(params.project, caller.user.username, body)),
  );

  api.patch(
    `${PROJECT_PATH}/workbenches/:name`,
    {
      config: { access: { verb: 'patch', kind: Notebooks } },
      schema: {
        summary: 'Change the given fields. A running workbench is not restarted',
        tags,
        params: namedParams,
        body: editWorkbenchSchema,
        response: { 200: workbenchSchema, ...refusals },
      },
    },
    ({ params, body }) => workbenches.edit(params, body),
  );

  api.get(
    `${PROJECT_PATH}/sizes`,
    {
      config: { access: { verb: 'list', kind: Notebooks } },
      schema: {
        summary: 'The sizes of workbench, the default first',
        tags,
        params: projectParams,
        response: { 200: listOf(sizeSchema), ...refusals },
      },
    },
    () => ({ items: catalog.settings.sizes }),
  );
}
