import type { Logger } from 'pino';
import { SLIPWAY_LABELS } from '../../domain/labels';
import { pullerBindingName, SERVER_BINDING } from '../../domain/projects/projects';
import type { KubeClient } from '../../lib/kube/client';
import { RBAC_GROUP, RoleBindings } from '../../lib/kube/kinds';
import { namespaceOf, type KubeObject } from '../../lib/kube/objects';
import { ensure } from '../../lib/kube/ownership';
import type { Store } from '../../lib/kube/store';
import type { WatchCache } from '../../lib/kube/watch-cache';
import { WorkQueue } from '../../lib/kube/work-queue';

interface Dependencies {
  client: KubeClient;
  cache: WatchCache;
  projects: Store<KubeObject>;
  namespace: string;
  log: Logger;
}

/** Keeps a RoleBinding in each project, and nowhere else, that lets Slipway read Secrets and the server write there. */
export function reconcileProjects({ client, cache, projects, namespace, log }: Dependencies): WorkQueue {
  const bindings = cache.watch(RoleBindings, { fieldSelector: `metadata.name=${SERVER_BINDING}` });

  const queue = new WorkQueue(async (name) => {
    const project = projects.get({ name });
    const metadata = { namespace: name, name: SERVER_BINDING, labels: SLIPWAY_LABELS };
    if (!project) {
      await client.delete(RoleBindings, { metadata: { namespace, name: pullerBindingName(name) } });
      const binding = bindings.get(metadata);
      if (binding && name !== namespace) await client.delete(RoleBindings, binding);
    } else if (!project.metadata.deletionTimestamp) {
      await ensure(client, RoleBindings, bindings, {
        metadata,
        roleRef: {
          apiGroup: RBAC_GROUP,
          kind: 'ClusterRole',
          name: 'slipway-server-project',
        },
        subjects: ['slipway-server', 'slipway-controller'].map((account) => ({
          kind: 'ServiceAccount',
          namespace,
          name: account,
        })),
      });
    }
    return undefined;
  }, log);

  projects.onChange(({ metadata }) => queue.add(metadata.name));
  bindings.onChange((binding) => queue.add(namespaceOf(binding)));
  return queue;
}
