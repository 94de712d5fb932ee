import { Namespaces } from '../../lib/kube/kinds';
import type { KubeObject } from '../../lib/kube/objects';
import type { Store } from '../../lib/kube/store';
import type { WatchCache } from '../../lib/kube/watch-cache';
import { KEYS } from '../keys/keys';

/** In each project: gives Slipway its rights there. */
export const SERVER_BINDING = 'slipway-server';

export const mayBeProject = (name: string, ownNamespace: string) =>
  name !== ownNamespace && name !== 'default' && !/^(kube-|openshift(-|$))/.test(name);

/** Labelled namespaces. The label has no effect on a system namespace or on Slipway's own. */
export function watchProjects(cache: WatchCache, ownNamespace: string): Store<KubeObject> {
  return cache.watch(Namespaces, {
    labelSelector: `${KEYS.projectLabel}=true`,
    keep: ({ metadata: { name } }) => mayBeProject(name, ownNamespace),
  });
}

/** In the catalog namespace: lets a project pull from OpenShift's internal registry. */
export const pullerBindingName = (project: string) => `slipway-image-puller-${project}`;

/** Reports the name of each project that is added or removed, and no other change of its Namespace. */
export const projectChanges = (projects: Store<KubeObject>) => ({
  onChange: (listener: (project: string) => void) =>
    projects.onChange(
      ({ metadata }, { previous, deleted }) => (deleted || !previous) && listener(metadata.name),
    ),
});
