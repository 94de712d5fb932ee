import { inspectionSchema } from '@slipway/shared/api/inspection';
import { namedParams } from '@slipway/shared/api/projects';
import { z } from 'zod';
import type { Authorizer } from '../auth/authorizer';
import { PROJECT_PATH, refusals, type Api } from '../http/api';
import { Problem } from '../http/problem';
import { pathOf, type KubeClient } from '../kube/client';
import { Pods } from '../kube/kinds';
import type { LifeCycle } from './life-cycle';
import { mainContainer } from './workload-kind';

const querystring = z.strictObject({
  container: z.string().max(63).optional().describe('The main one if left out.'),
  previous: z.stringbool().default(false).describe('Its run before the last restart.'),
  follow: z.stringbool().default(false),
  lines: z.coerce.number().int().min(1).max(1_000_000).optional().describe('Only this many, from the end.'),
});

const RECHECK_MS = 5000;

export function inspectionRoutes(
  api: Api,
  lifeCycle: LifeCycle,
  client: KubeClient,
  authorizer: Authorizer,
): void {
  const { kind, views } = lifeCycle;
  const path = `${PROJECT_PATH}/${kind.collection}/:name`;
  const config = { access: { verb: 'get', kind: kind.resource } } as const;
  const schema = { tags: [kind.collection], params: namedParams };

  api.get(
    `${path}/inspection`,
    {
      config,
      schema: {
        ...schema,
        summary: 'Its events, containers and YAML, and a diagnosis',
        response: { 200: inspectionSchema, ...refusals },
      },
    },
    ({ params }) => views.inspect(lifeCycle.find(params)),
  );

  const log = { description: 'The log.', content: { 'text/plain': { schema: z.unknown() } } };
  api.get(
    `${path}/logs`,
    {
      config,
      exposeHeadRoute: false,
      schema: {
        ...schema,
        summary: 'A container’s log. It takes the right to read Pod logs',
        querystring,
        response: { 200: log, ...refusals },
      },
    },
    async ({ params, query, caller }, reply) => {
      const resource = lifeCycle.find(params);
      const pod = views.stores.podOf(resource);
      const permission = {
        verb: 'get',
        kind: Pods,
        subresource: 'log',
        namespace: params.project,
        name: pod?.metadata.name,
      } as const;
      await authorizer.require(caller.user, permission);
      if (!pod) throw new Problem(409, `This ${kind.noun} has no Pod, and a log does not outlive its Pod.`);

      const { container = mainContainer(kind, resource, pod.spec)?.name, previous, follow, lines } = query;
      const body = await client.transport.stream(
        {
          method: 'GET',
          path: pathOf(Pods, pod.metadata, 'log'),
          query: { container, previous, follow, tailLines: lines },
        },
        0,
      );
      const recheck = setInterval(
        () => void authorizer.require(caller.user, permission).catch(() => body.destroy()),
        RECHECK_MS,
      );
      body.once('close', () => clearInterval(recheck));
      return reply
        .headers({ 'content-type': 'text/plain; charset=utf-8', 'x-accel-buffering': 'no' })
        .send(body);
    },
  );
}
