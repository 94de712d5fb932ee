// Validates a Notebook or Viewer from any client.
import type { Catalog } from '../../domain/catalog/catalog';
import { evaluate } from '../../domain/catalog/policy';
import { KEYS } from '../../domain/keys/keys';
import type { Settings } from '../../domain/settings';
import { readImageRefs } from '../../domain/workloads/image-refs';
import { podMetadataViolations } from '../../domain/workloads/pod-metadata';
import { specError } from '../../domain/workloads/spec-error';
import type { Resource, WorkloadKind } from '../../domain/workloads/workload-kind';
import { namespaceOf, type Scalable } from '../../lib/kube/objects';
import { imageErrors } from './image-rules';
import { objectSizeErrors } from './object-size';
import { podViolations } from './pod-rules';
import { limitViolations } from './size-rules';

function violationsOf(
  kind: WorkloadKind,
  resource: Resource,
  catalog: Catalog,
  settings: Settings,
): string[] {
  const { triggers, triggerProblem } = readImageRefs(kind, resource, catalog);
  const context = { project: namespaceOf(resource), purpose: kind.purpose, use: 'existing' } as const;
  // Paused and overridden triggers are checked too, because one edit could activate them.
  const unknownTriggerTags = triggers.flatMap(({ from }) => {
    const decision = evaluate(catalog, context, from);
    return !decision.offered && decision.reason === 'Unknown' ? decision.message : [];
  });
  const phrases = [
    ...podViolations(kind.podSpec(resource), settings),
    ...podMetadataViolations(kind, resource, settings),
    ...(kind.violations?.(resource, catalog, settings) ?? []),
    ...limitViolations(kind.podSpec(resource), settings, kind.fixedLimits),
  ];
  return [
    triggerProblem ?? [],
    specError(kind, resource) ?? [],
    unknownTriggerTags,
    phrases.map((phrase) => `Not allowed: ${phrase}.`),
  ].flat();
}

export interface Write {
  kind: WorkloadKind;
  resource: Resource;
  /** Undefined in a create. */
  old?: Resource;
  child?: Scalable;
  username?: string;
  /** How many resources of this kind the project has. */
  count: number;
}

function writerErrors(
  { kind, resource, old, username, count }: Write,
  catalog: Catalog,
  settings: Settings,
): string[] {
  if (!old) {
    const max = kind.maxPerProject?.(settings) ?? Infinity;
    return count >= max ? [`This project has reached its limit of ${max} ${kind.noun}s.`] : [];
  }
  // A history that came with a create names another UID, and so counts for nothing.
  const history = resource.metadata.annotations?.[KEYS.history];
  const isForged =
    history !== undefined &&
    history !== old.metadata.annotations?.[KEYS.history] &&
    username !== `system:serviceaccount:${catalog.namespace}:slipway-controller`;
  return isForged
    ? [`Only Slipway’s controller may write the annotation ${KEYS.history}. Leave it out.`]
    : [];
}

/**
 * Returns every reason to refuse a write. Violations that the old object already had are allowed, so that resources
 * from before Slipway, or from before a rule, can still be edited and started.
 */
export function validateWorkload(write: Write, catalog: Catalog, settings: Settings): string[] {
  const { kind, resource, old, child } = write;
  const images = imageErrors(kind, resource, old, child, catalog);
  const oldViolations = old ? violationsOf(kind, old, catalog, settings) : [];
  const violations = violationsOf(kind, resource, catalog, settings).filter(
    (violation) => !oldViolations.includes(violation) && !images.some((error) => error.includes(violation)),
  );
  return [
    ...images,
    ...violations,
    ...writerErrors(write, catalog, settings),
    ...objectSizeErrors(resource, old),
  ];
}
