import { randomUUID } from 'node:crypto';
import type { KubeClient } from './client';
import { Events, type Kind } from './kinds';
import { timestamp, type KubeEvent, type KubeObject } from './objects';

export interface EventInput {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  /** The part of the object that it is about, such as `spec.containers{lab}`. */
  fieldPath?: string;
}

/** Never rejects: a failure to write an event must not fail the work that the event describes. */
export async function recordEvent(
  client: KubeClient,
  component: string,
  kind: Kind<unknown>,
  about: KubeObject,
  input: EventInput,
): Promise<void> {
  const { namespace, name, uid, resourceVersion } = about.metadata;
  const { fieldPath, ...text } = input;
  const now = timestamp();
  const event: KubeEvent = {
    metadata: { namespace, name: `${name.slice(0, 200)}.${randomUUID()}` },
    involvedObject: {
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      namespace,
      name,
      uid,
      resourceVersion,
      fieldPath,
    },
    source: { component },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
    ...text,
  };
  await client.create(Events, event).catch(() => undefined);
}

export const eventTime = (event: KubeEvent) =>
  event.series?.lastObservedTime ??
  event.lastTimestamp ??
  event.eventTime ??
  event.metadata.creationTimestamp ??
  '';

/** The newest of the events that have one of the reasons. */
export function latestEvent(events: KubeEvent[], ...reasons: string[]): KubeEvent | undefined {
  return events
    .filter((event) => reasons.includes(event.reason ?? ''))
    .sort((a, b) => Number(b.metadata.resourceVersion) - Number(a.metadata.resourceVersion))[0];
}

/** Keeps only the fields that Slipway reads, to save memory. */
export function trimEvent(event: KubeEvent): KubeEvent {
  const {
    metadata: { namespace, name, resourceVersion },
    involvedObject: about,
    type,
    reason,
    message,
  } = event;
  const involvedObject = {
    kind: about.kind,
    namespace: about.namespace,
    name: about.name,
    uid: about.uid,
    resourceVersion: about.resourceVersion,
    fieldPath: about.fieldPath,
  };
  return {
    metadata: { namespace, name, resourceVersion },
    involvedObject,
    type,
    reason,
    message,
    lastTimestamp: eventTime(event),
  };
}
