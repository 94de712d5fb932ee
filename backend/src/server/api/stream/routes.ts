import { z } from 'zod';
import type { Catalog } from '../../../domain/catalog/catalog';
import { RECORD_FAILED } from '../../../domain/catalog/import-history';
import type { Timings } from '../../../domain/timings';
import { Notebooks } from '../../../domain/workbenches/notebook';
import { Claims, Events, LimitRanges, Quotas, RoleBindings } from '../../../lib/kube/kinds';
import { namespaceOf, type KubeEvent, type KubeObject } from '../../../lib/kube/objects';
import type { Store } from '../../../lib/kube/store';
import type { WatchCache } from '../../../lib/kube/watch-cache';
import type { Authenticator } from '../../auth/authenticator';
import type { BindingIndex } from '../../auth/binding-index';
import { route } from '../../auth/guard';
import { errorResponses, type Api } from '../../http/api';
import type { ConnectionLimiter } from '../../http/connection-limiter';
import type { WorkloadViews } from '../workloads/views';
import { LiveStream } from './live-stream';

const DEBOUNCE_MS = 300;

interface Options {
  authenticator: Authenticator;
  bindings: BindingIndex;
  streamLimiter: ConnectionLimiter;
  timings: Timings;
  cache: WatchCache;
  catalog: Catalog;
  projects: Store<KubeObject>;
  views: WorkloadViews[];
  /** Changes to these objects only tell pages to fetch again. */
  stores: Record<'claims' | 'quotas' | 'limitRanges', Pick<Store<KubeObject>, 'onChange'>> & {
    events: Store<KubeEvent>;
  };
}

export async function streamRoutes(api: Api, options: Options): Promise<void> {
  const { authenticator, bindings, cache, catalog, projects, views, stores, streamLimiter, timings } =
    options;
  const stream = new LiveStream(bindings, () => cache.stale, timings);

  for (const view of views) {
    const { collection, resource } = view.stores.kind;
    view.onChange(({ project, name }, item) => {
      if (!projects.has({ name: project })) return;
      const permission = { verb: 'list', kind: resource, namespace: project } as const;
      stream.publish(
        item
          ? { type: 'changed', collection, project, item }
          : { type: 'deleted', collection, project, name },
        permission,
      );
    });
  }
  catalog.onChange((project) => project ?? stream.publish({ type: 'outdated', topic: 'catalog' }));
  stores.events.onChange(
    (event) => event.reason === RECORD_FAILED && stream.publish({ type: 'outdated', topic: 'catalog' }),
  );
  projects.onChange(({ metadata }) =>
    stream.publish(
      { type: 'outdated', topic: 'projects' },
      { verb: 'list', kind: Notebooks, namespace: metadata.name },
    ),
  );
  const topics = [
    ['volumes', Claims, stores.claims],
    ['capacity', Quotas, stores.quotas],
    ['capacity', LimitRanges, stores.limitRanges],
    ['events', Events, stores.events],
  ] as const;
  for (const [topic, kind, store] of topics) {
    // Debounced, because a start causes a burst of changes and each event makes every open page fetch again.
    const pending = new Set<string>();
    store.onChange((object) => {
      const project = namespaceOf(object);
      if (!projects.has({ name: project }) || pending.has(project)) return;
      pending.add(project);
      setTimeout(() => {
        pending.delete(project);
        stream.publish({ type: 'outdated', topic, project }, { verb: 'list', kind, namespace: project });
      }, DEBOUNCE_MS).unref();
    });
  }
  bindings.onChange((project, affects) => {
    stream.publish({ type: 'outdated', topic: 'projects' }, affects);
    if (projects.has({ name: project }))
      stream.publish(
        { type: 'outdated', topic: 'members', project },
        { verb: 'list', kind: RoleBindings, namespace: project },
      );
  });
  cache.onHealth((stale) => stream.publish({ type: 'health', stale }));
  api.addHook('preClose', (done) => {
    stream.close();
    done();
  });

  const description =
    'Server-sent events. Each `data:` line is JSON whose `type` is `connected`, `health`, `changed`, `deleted` or `outdated`.';
  const response = {
    200: { description, content: { 'text/event-stream': { schema: z.unknown() } } },
    ...errorResponses,
  };
  api.get(
    '/api/v1/stream',
    {
      ...route('signed-in', 'Changes in every project that the caller may see', { response }),
      exposeHeadRoute: false,
    },
    ({ caller, headers }, reply) => {
      streamLimiter.acquire(caller.user.username, reply.raw);
      return reply
        .headers({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' })
        .send(
          stream.subscribe(caller.user, async () => (await authenticator.identify(headers)) !== undefined),
        );
    },
  );
}
