// What a start was made from, kept on the StatefulSet or Deployment so that the controller itself has no memory.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { TRIGGERS } from '../catalog/triggers';
import { jsonAnnotation } from '../kube/annotations';
import type { KubeObject, Pod, Scalable } from '../kube/objects';
import { KEYS, STARTED_AT } from './keys';

export const START_RECORD = 'slipway.dev/start';

const recordSchema = z.object({
  /** The last start request that was acted on. */
  request: z.string().optional(),
  intent: z.string(),
  images: z.array(
    z.object({
      container: z.string(),
      image: z.string(),
      from: z.object({ namespace: z.string(), stream: z.string(), tag: z.string() }).optional(),
    }),
  ),
});
export type StartRecord = z.infer<typeof recordSchema>;

/** The schema fixes the order of keys, so equal records give equal text. */
export const writeStartRecord = (record: StartRecord) => JSON.stringify(recordSchema.parse(record));

export const readStartRecord = (child: Scalable | undefined) =>
  jsonAnnotation(child, START_RECORD, recordSchema);

/** Changes when the owner edits something that only a restart applies, and not when Slipway is upgraded. */
export function intentOf(resource: KubeObject & { spec?: unknown }): string {
  const annotations = resource.metadata.annotations ?? {};
  const parts = [
    resource.spec,
    ...[KEYS.selection, KEYS.imageNamespace, TRIGGERS].map((key) => annotations[key]),
  ];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 16);
}

/** A request that disappears, as under `kubectl replace`, is no request. */
export function hasNewRequest(resource: KubeObject, record: StartRecord | undefined): boolean {
  const request = resource.metadata.annotations?.[KEYS.startRequest];
  return record !== undefined && request !== undefined && request !== record.request;
}

export const startedAt = (child: Scalable | undefined) =>
  child?.spec.template.metadata?.annotations?.[STARTED_AT];

export const isFromEarlierStart = (pod: Pod, child: Scalable | undefined) =>
  pod.metadata.annotations?.[STARTED_AT] !== startedAt(child);
