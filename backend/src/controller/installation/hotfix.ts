import { readAnnotation } from '../../domain/keys/keys';
import type { Scalable } from '../../lib/kube/objects';

/**
 * The image that a Deployment should have, and its annotation. An upgrade writes its own image over a custom one,
 * and that becomes the default.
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
