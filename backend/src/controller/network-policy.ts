import type { Resource, WorkloadKind } from '../domain/workloads/workload-kind';
import type { KubeObject } from '../lib/kube/objects';
import { childMetadata } from '../lib/kube/ownership';

/** A NetworkPolicy that admits only Slipway's own Pods. */
export function assembleNetworkPolicy(
  kind: WorkloadKind,
  resource: Resource,
  selector: Record<string, string>,
  port: number,
  ownNamespace: string,
): KubeObject & { spec: object } {
  const slipway = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': ownNamespace } },
    podSelector: { matchLabels: { 'app.kubernetes.io/name': 'slipway' } },
  };
  return {
    metadata: childMetadata(
      kind.resource,
      resource,
      `${resource.metadata.name}-${kind.resource.kind.toLowerCase()}`,
    ),
    spec: {
      podSelector: { matchLabels: selector },
      policyTypes: ['Ingress'],
      ingress: [{ from: [slipway], ports: [{ protocol: 'TCP', port }] }],
    },
  };
}
