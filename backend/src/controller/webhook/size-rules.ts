import { formatAmount, parseQuantity } from '@slipway/shared/quantity';
import type { Settings } from '../../domain/settings';
import type { PodSpec } from '../../lib/kube/objects';
import { devicesOf, podTotals } from '../../lib/kube/resources';

/** Each way in which a Pod is larger than any that the form would allow, as a phrase. */
export function limitViolations(spec: PodSpec, { sizes, customSize, accelerators }: Settings): string[] {
  const [limits, requests] = [podTotals(spec, 'limits'), podTotals(spec, 'requests')];
  const compute = (['cpu', 'memory'] as const).flatMap((name) => {
    const max = Math.max(
      ...[...sizes.map((size) => size.limits), customSize?.max].map(
        (amounts) => parseQuantity(amounts?.[name]) ?? 0,
      ),
    );
    const requested = Math.max(limits.get(name) ?? 0, requests.get(name) ?? 0);
    if (requested > max)
      return `it asks for ${formatAmount(name, requested)}, and the largest size has ${formatAmount(name, max)}`;
    // Bounds would mean little if leaving the limit out escaped them.
    return customSize && !spec.containers[0]?.resources?.limits?.[name]
      ? `its first container has no ${name} limit`
      : [];
  });
  const devices = devicesOf(spec).flatMap(([resource, count]) => {
    const max = Math.max(
      0,
      ...accelerators
        .filter((accelerator) => accelerator.resource === resource)
        .map(({ maxCount }) => maxCount),
    );
    return count > max ? `it asks for ${count} of ${resource}, and admins allow ${max}` : [];
  });
  return [...compute, ...devices];
}
