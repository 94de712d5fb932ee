import { readAnnotation } from '../../domain/keys/keys';
import type { Scalable } from '../../lib/kube/objects';

/**
 * Returns the image that a Deployment should run, and its hotfix annotation. If an upgrade has replaced the custom
 * image, the upgrade's image becomes the new default.
 */
export function planImage(
  deployment: Scalable,
  custom: string | undefined,
): { image: string; defaultImage: string; record?: string } {
  const current = deployment.spec.template.spec.containers[0]?.image ?? '';
  const version = deployment.metadata.labels?.['app.kubernetes.io/version'];
  const before = readAnnotation(deployment, 'hotfix');
  const defaultImage = before?.custom === current && before.version === version ? before.default : current;
  return custom
    ? { image: custom, defaultImage, record: JSON.stringify({ default: defaultImage, custom, version }) }
    : { image: defaultImage, defaultImage };
}
