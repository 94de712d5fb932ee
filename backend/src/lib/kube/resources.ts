import { parseQuantity } from '@slipway/shared/quantity';
import type { PodSpec } from './objects';

/** True for extended resources, such as GPUs. Only their names have a domain prefix. */
export const isDevice = (resource: string) => resource.includes('/');

/** The sum over a Pod's containers, or its largest init container if that is more, as the scheduler counts. */
export function podTotals(spec: PodSpec, side: 'requests' | 'limits'): Map<string, number> {
  const totals = new Map<string, number>();
  const add = (containers: PodSpec['containers'], combine: (a: number, b: number) => number) => {
    for (const { resources } of containers) {
      const amounts =
        side === 'limits'
          ? { ...resources?.requests, ...resources?.limits }
          : { ...resources?.limits, ...resources?.requests };
      for (const [name, amount] of Object.entries(amounts))
        totals.set(name, combine(totals.get(name) ?? 0, parseQuantity(amount) ?? 0));
    }
  };
  const inits = spec.initContainers ?? [];
  add(
    [...spec.containers, ...inits.filter(({ restartPolicy }) => restartPolicy === 'Always')],
    (a, b) => a + b,
  );
  add(inits, Math.max);
  return totals;
}

export const devicesOf = (spec: PodSpec) =>
  [...podTotals(spec, 'limits')].filter(([name, count]) => isDevice(name) && count > 0);
