// The labels and annotations of a project's Namespace.
import type { Adoption, EditProject } from '@slipway/shared/api/projects';
import type { KubeObject } from '../../lib/kube/objects';
import { KEYS } from '../keys/keys';

const POD_SECURITY = 'pod-security.kubernetes.io/enforce';
/** `enforce` rejects only the Pod, later. `warn` tells the author at once, when they create the workload. */
const POD_SECURITY_WARNING = 'pod-security.kubernetes.io/warn';

export const displayNameOf = ({ metadata }: KubeObject) =>
  metadata.annotations?.[KEYS.displayName] || metadata.name;
export const podSecurityOf = ({ metadata }: KubeObject) => metadata.labels?.[POD_SECURITY] ?? null;

export function originOf({ metadata: { labels, ownerReferences } }: KubeObject): Adoption['origin'] {
  if (
    ownerReferences?.some(({ kind }) => kind === 'Profile') ||
    labels?.['app.kubernetes.io/part-of'] === 'kubeflow-profile'
  )
    return 'Kubeflow';
  return labels?.['opendatahub.io/dashboard'] === 'true' ? 'Open Data Hub' : null;
}

export type MetadataPatch = Record<'labels' | 'annotations', Record<string, string | null>>;

export const metadataPatchOf = ({ displayName, podSecurity }: EditProject): MetadataPatch => ({
  labels: podSecurity ? { [POD_SECURITY]: podSecurity, [POD_SECURITY_WARNING]: podSecurity } : {},
  annotations: displayName ? { [KEYS.displayName]: displayName } : {},
});

/** The merge patch that undoes `patch`. */
export function undoPatchOf({ metadata }: KubeObject, patch: MetadataPatch): MetadataPatch {
  const undo = (part: keyof MetadataPatch) =>
    Object.fromEntries(Object.keys(patch[part]).map((key) => [key, metadata[part]?.[key] ?? null]));
  return { labels: undo('labels'), annotations: undo('annotations') };
}
