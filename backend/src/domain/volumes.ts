import type { Claim } from '../lib/kube/objects';
import { KEYS } from './keys/keys';
import { DASHBOARD_LABELS } from './labels';

/** The claim has no owner reference, so it is kept when the workbench that uses it is deleted. */
export const assembleClaim = (
  namespace: string,
  name: string,
  displayName: string,
  storage: string,
): Claim => ({
  metadata: { namespace, name, labels: DASHBOARD_LABELS, annotations: { [KEYS.displayName]: displayName } },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
});
