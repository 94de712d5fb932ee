import { Namespaces } from '../../lib/kube/kinds';
import type { KubeObject } from '../../lib/kube/objects';
import type { Store } from '../../lib/kube/store';
import type { WatchCache } from '../../lib/kube/watch-cache';
import { KEYS } from '../keys/keys';

/** The RoleBinding in each project that gives Slipway its rights there. */
export const SERVER_BINDING = 'slipway-server';

export const mayBeProject = (name: string, ownNamespace: string) =>
  name !== ownNamespace && name !== 'default' && !/^(kube-|openshift(-|$))/.test(name);

/** Watches the namespaces that have the project label. The label is ignored on system namespaces and Slipway's own. */
export function watchProjects(cache: WatchCache, ownNamespace: string): Store<KubeObject> {
  return cache.watch(Namespaces, {
    labelSelector: `${KEYS.projectLabel}=true`,
    keep: ({ metadata: { name } }) => mayBeProject(name, ownNamespace),
  });
}

/** The RoleBinding in the catalog namespace that lets a project pull from OpenShift's internal registry. */
export const pullerBindingName = (project: string) => `slipway-image-puller-${project}`;

/** Reports the name of each project that is added or removed, and no other change of its Namespace. */
export const projectChanges = (projects: Store<KubeObject>) => ({
  onChange: (listener: (project: string) => void) =>
    projects.onChange(
      ({ metadata }, { previous, deleted }) => (deleted || !previous) && listener(metadata.name),
    ),
});
