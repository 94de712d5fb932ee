// Gives a project the pull rights and pull secret that it needs for catalog images, just before a start.
import { createHash } from 'node:crypto';
import type { Catalog } from '../../domain/catalog/catalog';
import {
  assemblePullSecret,
  credentialsFor,
  listPullSecrets,
  scopeOf,
} from '../../domain/catalog/pull-secrets';
import { SLIPWAY_LABELS } from '../../domain/labels';
import { pullerBindingName } from '../../domain/projects/projects';
import { findOfferByPullSpec } from '../../domain/workloads/admit-images';
import type { Rollout } from '../../domain/workloads/plan-rollout';
import type { Resource, WorkloadKind } from '../../domain/workloads/workload-kind';
import type { KubeClient } from '../../lib/kube/client';
import { RBAC_GROUP, RoleBindings, Secrets } from '../../lib/kube/kinds';
import { namespaceOf, type PodTemplate } from '../../lib/kube/objects';
import { childMetadata } from '../../lib/kube/ownership';
import { ignoreStatus } from '../../lib/kube/transport';

/** Returns the template to start with, which names a pull secret if it needs one. */
export async function grantPullAccess(
  client: KubeClient,
  catalog: Catalog,
  kind: WorkloadKind,
  resource: Resource,
  { template, record }: Rollout,
): Promise<PodTemplate> {
  const project = namespaceOf(resource);

  const offered = record.images.flatMap(({ image }) => {
    const source = findOfferByPullSpec(
      catalog,
      { project, purpose: kind.purpose, use: 'existing' },
      image,
    )?.image;
    return source?.namespace === catalog.namespace
      ? {
          image,
          internal:
            source.internalRepository !== undefined && scopeOf(image) === scopeOf(source.internalRepository),
        }
      : [];
  });
  if (offered.some(({ internal }) => internal)) {
    await client.apply(RoleBindings, {
      metadata: { namespace: catalog.namespace, name: pullerBindingName(project), labels: SLIPWAY_LABELS },
      roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: 'system:image-puller' },
      subjects: [{ apiGroup: RBAC_GROUP, kind: 'Group', name: `system:serviceaccounts:${project}` }],
    });
  }

  const secrets = await listPullSecrets(client, catalog.namespace);
  const auths = Object.fromEntries(
    offered.flatMap(({ image, internal }) => {
      const auth = internal ? undefined : credentialsFor(secrets, image);
      return auth ? [[scopeOf(image), auth] as const] : [];
    }),
  );
  if (Object.keys(auths).length === 0) return template;
  // The name hashes the source Secrets' versions, so new credentials make a new Secret and a running Pod keeps its own.
  const version = JSON.stringify([
    resource.metadata.uid,
    Object.keys(auths),
    secrets.map(({ metadata }) => metadata.resourceVersion),
  ]);
  const name = `${resource.metadata.name}-pull-${createHash('sha256').update(version).digest('hex').slice(0, 8)}`;
  await client
    .create(Secrets, assemblePullSecret(childMetadata(kind.resource, resource, name), auths))
    .catch(ignoreStatus(409));
  return {
    ...template,
    spec: { ...template.spec, imagePullSecrets: [...(template.spec.imagePullSecrets ?? []), { name }] },
  };
}
