import { z } from 'zod';
import { refusals, type Api } from '../http/api';
import { LiveStream } from './live-stream';
import type { Services } from './services';

export function streamRoutes(
  api: Api,
  { authenticator, authorizer, cache, catalog, projects, views }: Services,
): void {
  const stream = new LiveStream(authorizer, () => cache.stale);

  for (const view of views) {
    const { collection, resource } = view.stores.kind;
    view.onChange(({ project, name }, item) => {
      if (!catalog.isProject(project)) return;
      const permission = { verb: 'list', kind: resource, namespace: project } as const;
      stream.publish(
        item
          ? { type: 'changed', collection, project, item }
          : { type: 'deleted', collection, project, name },
        permission,
      );
    });
  }
  catalog.onChange(() => stream.publish({ type: 'outdated', topic: 'catalog' }));
  projects.onChange(() => stream.publish({ type: 'outdated', topic: 'projects' }));
  cache.onHealth((stale) => stream.publish({ type: 'health', stale }));
  api.addHook('preClose', (done) => {
    stream.close();
    done();
  });

  const description =
    'Server-sent events. Each `data:` line is JSON whose `type` is `connected`, `health`, `changed`, `deleted` or `outdated`.';
  api.get(
    '/api/v1/stream',
    {
      config: { access: 'signed-in' },
      exposeHeadRoute: false,
      schema: {
        summary: 'Changes in every project that the caller may see',
        response: {
          200: { description, content: { 'text/event-stream': { schema: z.unknown() } } },
          ...refusals,
        },
      },
    },
    ({ caller, headers }, reply) =>
      reply
        .headers({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' })
        .send(
          stream.subscribe(caller.user, async () => (await authenticator.identify(headers)) !== undefined),
        ),
  );
}
