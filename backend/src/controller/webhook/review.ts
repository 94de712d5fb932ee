// Validates a Notebook or Viewer from any client, with the same image policy as the API and the controller.
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../domain/catalog/catalog';
import { evaluate } from '../../domain/catalog/policy';
import type { Settings } from '../../domain/settings';
import { admitImages } from '../../domain/workloads/admit-images';
import { readImageRefs } from '../../domain/workloads/image-refs';
import { lastStart } from '../../domain/workloads/start-record';
import type { Resource, WorkloadKind } from '../../domain/workloads/workload-kind';
import { namespaceOf, type Scalable } from '../../lib/kube/objects';
import { unresolvedTagErrors } from './resolve-images';
import { securityViolations } from './security-rules';
import { limitViolations } from './size-rules';

function violationsOf<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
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
    ...securityViolations(kind.podSpec(resource)),
    ...(kind.securityViolations?.(resource) ?? []),
    ...(kind.purpose === 'workbench' ? limitViolations(kind.podSpec(resource), settings) : []),
  ];
  return [
    ...(triggerProblem ? [triggerProblem] : []),
    ...unknownTriggerTags,
    ...phrases.map((phrase) => `Not allowed: ${phrase}.`),
  ];
}

/**
 * Returns every reason to refuse a write. Violations that the old object already had are allowed, so that resources
 * created before Slipway was installed can still be edited and started.
 */
export function validateWorkload<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
  old: R | undefined,
  child: Scalable | undefined,
  catalog: Catalog,
  settings: Settings,
): string[] {
  const refsBefore = old ? readImageRefs(kind, old, catalog).refs : [];
  const admission = admitImages(kind, resource, catalog, {
    enforcement: 'enforce',
    started: old && lastStart(old, child)?.images,
    isNew: (imageRef) => !refsBefore.some((before) => isDeepStrictEqual(before, imageRef)),
  });
  const oldViolations = old ? violationsOf(kind, old, catalog, settings) : [];
  const violations = violationsOf(kind, resource, catalog, settings).filter(
    (violation) => !oldViolations.includes(violation),
  );
  return 'refusal' in admission
    ? [admission.refusal, ...violations.filter((violation) => !admission.refusal.includes(violation))]
    : [...violations, ...unresolvedTagErrors(kind, resource, catalog)];
}
