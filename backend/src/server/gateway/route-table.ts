import { KEYS } from '../../domain/keys/keys';
import { hostLabel } from '../../domain/workloads/addresses';
import { mainPort, mainStatus, type WorkloadKind } from '../../domain/workloads/workload-kind';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import { namespaceOf, podOrigin, type KubeObject, type Pod } from '../../lib/kube/objects';
import type { Permission } from '../auth/authorizer';
import type { Credentials } from './headers';

export interface Backend {
  stores: WorkloadStores;
  credentials?: (resource: KubeObject, pod: Pod) => Promise<Credentials>;
  /** Told of each request that is let through. */
  onTraffic?: (resource: KubeObject) => void;
}

export interface Upstream {
  origin: string;
  credentials: Credentials;
  /** The Pod's path for one that a browser asked for. */
  pathFor: (path: string) => string;
}

export interface Destination {
  kind: WorkloadKind;
  resource: KubeObject;
  permission: Permission;
  /** From the cached Pod, never from the request. Undefined while nothing is there to answer. */
  upstream(): Promise<Upstream | undefined>;
}

export type RouteTable = (label: string) => Destination | undefined;

export async function upstreamOf(
  { stores, credentials }: Backend,
  resource: KubeObject,
): Promise<Upstream | undefined> {
  const pod = stores.podOf(resource);
  const ip = pod?.status?.podIP;
  if (
    !pod ||
    !ip ||
    pod.metadata.deletionTimestamp ||
    !mainStatus(stores.kind, resource, pod)?.state?.running
  )
    return undefined;
  const origin = podOrigin(ip, mainPort(stores.kind, resource, pod.spec));
  const prefix = pod.metadata.annotations?.[KEYS.servesAtRoot] && `${stores.kind.basePath(resource)}/`;
  const pathFor = (path: string) =>
    prefix && path.startsWith(prefix) ? path.slice(prefix.length - 1) : path;
  return { origin, pathFor, credentials: (await credentials?.(resource, pod)) ?? {} };
}

/** Finds a workload of a project by the first label of its host name. */
export function createRouteTable(kinds: Backend[], isProject: (namespace: string) => boolean): RouteTable {
  const indexed = kinds.map((backend) => ({
    backend,
    byLabel: backend.stores.resources.index((resource) => hostLabel(backend.stores.kind, resource)),
  }));
  return (label) => {
    for (const { backend, byLabel } of indexed) {
      const [resource] = byLabel(label);
      if (!resource || !isProject(namespaceOf(resource))) continue;
      const { kind } = backend.stores;
      const permission = {
        verb: kind.openVerb,
        kind: kind.resource,
        namespace: namespaceOf(resource),
        name: resource.metadata.name,
      };
      const upstream = () => {
        backend.onTraffic?.(resource);
        return upstreamOf(backend, resource);
      };
      return { kind, resource, permission, upstream };
    }
    return undefined;
  };
}
