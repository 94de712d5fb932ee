import { describeAmount, formatAmount, parseQuantity } from '@slipway/shared/quantity';
import type { Settings } from '../../domain/settings';
import type { PodSpec } from '../../lib/kube/objects';
import { devicesOf, podTotals } from '../../lib/kube/resources';

/** Lists the ways in which a Pod asks for more than the largest size or accelerator count that admins allow. */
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
      return `the Pod asks for ${describeAmount(name, requested)}, and the largest size has ${formatAmount(name, max)}`;
    // Without this check, leaving out the limit would escape the bounds on custom sizes.
    return customSize && !spec.containers[0]?.resources?.limits?.[name]
      ? `the first container has no ${name} limit`
      : [];
  });
  const devices = devicesOf(spec).flatMap(([resource, count]) => {
    const max = Math.max(
      0,
      ...accelerators
        .filter((accelerator) => accelerator.resource === resource)
        .map(({ maxCount }) => maxCount),
    );
    return count > max ? `the Pod asks for ${describeAmount(resource, count)}, and admins allow ${max}` : [];
  });
  return [...compute, ...devices];
}
