import { indexByHost } from '../../domain/workloads/addresses';
import { upstreamOf, type Backend, type Upstream } from '../../domain/workloads/upstream';
import type { WorkloadKind } from '../../domain/workloads/workload-kind';
import { namespaceOf, type KubeObject } from '../../lib/kube/objects';
import type { Store } from '../../lib/kube/store';
import type { Permission } from '../auth/authorizer';

export interface GatewayBackend extends Backend {
  /** Called for each request that the gateway forwards. */
  onTraffic?: (resource: KubeObject) => void;
}

export interface Destination {
  kind: WorkloadKind;
  resource: KubeObject;
  permission: Permission;
  /** Undefined unless the main container is running. */
  upstream(): Promise<Upstream | undefined>;
}

export type RouteTable = (label: string) => Destination | undefined;

export function createRouteTable(backends: GatewayBackend[], projects: Store<KubeObject>): RouteTable {
  const findByHost = indexByHost(backends, projects);
  return (label) => {
    const found = findByHost(label);
    if (!found) return undefined;
    const { backend, resource } = found;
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
  };
}
