// Judges a Notebook or Viewer from any client. Images go to the same policy as the API's and the controller's.
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../domain/catalog/catalog';
import { decide } from '../../domain/catalog/policy';
import { namespaceOf, type Scalable } from '../../lib/kube/objects';
import { admitImages } from '../../domain/workloads/admit-images';
import { readImageForms } from '../../domain/workloads/image-refs';
import { lastStart } from '../../domain/workloads/start-record';
import type { Resource, WorkloadKind } from '../../domain/workloads/workload-kind';
import { unresolved } from './resolve-images';
import { overreaches } from './security-rules';
import { oversizes } from './size-rules';

function faultsOf<R extends Resource>(kind: WorkloadKind<R>, resource: R, catalog: Catalog): string[] {
  const { triggers, triggerProblem } = readImageForms(kind, resource, catalog);
  const question = { project: namespaceOf(resource), purpose: kind.purpose, use: 'existing' } as const;
  // Paused and outranked triggers count too: they would be one edit away from firing.
  const strays = triggers.flatMap(({ from }) => {
    const verdict = decide(catalog, question, from);
    return !verdict.offered && verdict.reason === 'Unknown' ? verdict.message : [];
  });
  const phrases = [
    ...overreaches(kind.podSpec(resource)),
    ...(kind.overreaches?.(resource) ?? []),
    ...(kind.purpose === 'workbench' ? oversizes(kind.podSpec(resource), catalog.settings) : []),
  ];
  return [
    ...(triggerProblem ? [triggerProblem] : []),
    ...strays,
    ...phrases.map((phrase) => `Not allowed: ${phrase}.`),
  ];
}

/**
 * Every objection to a write. A fault that the old object had already is not held against it, so that resources from
 * before Slipway can still be edited and started.
 */
export function review<R extends Resource>(
  kind: WorkloadKind<R>,
  resource: R,
  old: R | undefined,
  child: Scalable | undefined,
  catalog: Catalog,
): string[] {
  const formsBefore = old ? readImageForms(kind, old, catalog).forms : [];
  const admission = admitImages(kind, resource, catalog, {
    enforcement: 'enforce',
    started: old && lastStart(old, child)?.images,
    isNew: (form) => !formsBefore.some((before) => isDeepStrictEqual(before, form)),
  });
  const tolerated = old ? faultsOf(kind, old, catalog) : [];
  const faults = faultsOf(kind, resource, catalog).filter((fault) => !tolerated.includes(fault));
  return 'refusal' in admission
    ? [admission.refusal, ...faults.filter((fault) => !admission.refusal.includes(fault))]
    : [...faults, ...unresolved(kind, resource, catalog)];
}
