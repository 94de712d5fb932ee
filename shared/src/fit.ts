// Predicts whether a workbench can start, from the project's quotas and limits and the cluster's nodes.
import type { Capacity } from './api/sizes';
import { describeAmount, formatAmount, parseQuantity } from './quantity';

export interface Demand {
  requests: Record<string, string>;
  limits: Record<string, string>;
}

/** Such as "reserved memory" for `requests.memory`. */
export function quotaName(resource: string): string {
  const [, side, name = resource] = /^(?:(requests|limits)\.)?(.*)$/.exec(resource) ?? [];
  if (name !== 'cpu' && name !== 'memory') return name === 'persistentvolumeclaims' ? 'volumes' : name;
  const noun = name === 'cpu' ? 'CPU' : name;
  return side === 'limits' ? `${noun} limits` : `reserved ${noun}`;
}

export const quotaShortfall = (resource: string, asked: number, hard: number, used: number) =>
  `The Pod needs ${formatAmount(resource, asked)} of the project’s quota for ${quotaName(resource)}, and ${formatAmount(resource, Math.max(0, hard - used))} of ${formatAmount(resource, hard)} is left.`;

/** How much of a quota's resource a Pod with these requests and limits uses. */
export function takes(resource: string, demand: Demand | undefined): number {
  if (!demand) return 0;
  if (resource === 'pods' || resource === 'count/pods') return 1;
  const name = resource.replace(/^(requests|limits)\./, '');
  return (
    parseQuantity(
      resource.startsWith('limits.') ? demand.limits[name] : (demand.requests[name] ?? demand.limits[name]),
    ) ?? 0
  );
}

/** Lists why the workbench cannot start now. `freed` is what its running Pod uses, which a restart gives back. */
export function whyNotFit(
  demand: Demand,
  { quotas, containerLimits, largestNode }: Capacity,
  freed?: Demand,
): string[] {
  const overQuota = quotas.flatMap(({ resource, hard, used }) => {
    const [asked, others] = [takes(resource, demand), used - takes(resource, freed)];
    return asked > 0 && asked > hard - others + 1e-9 ? quotaShortfall(resource, asked, hard, others) : [];
  });
  const beyond = (bounds: Record<string, number>, side: string, sign: number, phrase: string) =>
    Object.entries(bounds).flatMap(([name, bound]) => {
      const asked = takes(`${side}.${name}`, demand);
      return asked > 0 && sign * (asked - bound) > 0
        ? `This workbench needs ${describeAmount(name, asked)}, and ${phrase} ${formatAmount(name, bound)}.`
        : [];
    });
  return [
    ...overQuota,
    ...beyond(containerLimits.max, 'limits', 1, 'this project allows at most'),
    ...beyond(containerLimits.min, 'requests', -1, 'this project requires at least'),
    ...beyond(largestNode, 'requests', 1, 'the largest node has'),
  ];
}
