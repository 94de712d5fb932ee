// Kubernetes has no transaction across a claim and a workload. So a save that attaches a volume first marks the claim,
// and a delete succeeds only on a claim that has no mark and has not changed since its users were listed.
import { randomBytes } from 'node:crypto';
import { parseTime } from '@slipway/shared/time';
import { KEYS } from '../../../domain/keys/keys';
import type { KubeClient } from '../../../lib/kube/client';
import { Claims } from '../../../lib/kube/kinds';
import type { Claim } from '../../../lib/kube/objects';
import { ignoreStatus } from '../../../lib/kube/transport';
import { Problem } from '../../http/problem';

/** A mark that is older than this was left by a server that died. It exceeds the time that a save may take. */
const MARK_VALID_MS = 120_000;

export interface Attachment {
  volume: string;
  /** The field of the request that names the volume. */
  field: string;
}

export const isBeingAttached = ({ metadata }: Claim, now: number) =>
  Object.entries(metadata.annotations ?? {}).some(
    ([key, value]) =>
      key.startsWith(KEYS.attachingPrefix) && Math.abs(now - (parseTime(value) ?? 0)) < MARK_VALID_MS,
  );

/** Runs `save` while the volumes cannot be deleted through the API. Throws a 422 if one is gone or being deleted. */
export async function whileAttaching<T>(
  client: KubeClient,
  namespace: string,
  attachments: Attachment[],
  save: () => Promise<T>,
): Promise<T> {
  const key = KEYS.attachingPrefix + randomBytes(6).toString('hex');
  const mark = (name: string, value: string | null) =>
    client
      .patch(Claims, { namespace, name }, { metadata: { annotations: { [key]: value } } })
      .catch(ignoreStatus(404));
  const marked = new Set<string>();
  try {
    for (const { volume, field } of attachments) {
      if (marked.has(volume)) continue;
      marked.add(volume);
      const claim = await mark(volume, new Date().toISOString());
      if (!claim || claim.metadata.deletionTimestamp)
        throw Problem.inField(422, field, `The volume “${volume}” has just been deleted.`);
    }
    return await save();
  } finally {
    // A mark that cannot be removed expires.
    await Promise.allSettled([...marked].map((volume) => mark(volume, null)));
  }
}
