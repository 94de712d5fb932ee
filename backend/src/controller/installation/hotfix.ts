import { z } from 'zod';
import { jsonAnnotation } from '../../lib/kube/annotations';
import type { Scalable } from '../../lib/kube/objects';

/** On a Deployment that runs a custom image: what to go back to. */
export const HOTFIX = 'slipway.dev/hotfix';
const recordSchema = z.object({ default: z.string(), custom: z.string(), version: z.string().optional() });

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
  const before = jsonAnnotation(deployment, HOTFIX, recordSchema);
  const defaultImage = before?.custom === current && before.version === version ? before.default : current;
  return custom
    ? { image: custom, defaultImage, record: JSON.stringify({ default: defaultImage, custom, version }) }
    : { image: defaultImage, defaultImage };
}
