// Converts tolerations and node selectors to and from kubectl's syntax: `key=value:NoSchedule` and
// `label=value`.
import type { Placement } from '@slipway/shared/api/sizes';
import { splitList } from '../../../components/form/parse-input';

type Toleration = NonNullable<Placement['tolerations']>[number];

export const placementValues = <T extends Placement>({
  tolerations = [],
  nodeSelector = {},
  ...rest
}: T) => ({
  ...rest,
  tolerations: tolerations
    .map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`)
    .join(', '),
  nodeSelector: Object.entries(nodeSelector)
    .map((pair) => pair.join('='))
    .join(', '),
});

function parseToleration(text: string): Toleration {
  const [pair = '', effect] = text.split(':').map((part) => part.trim());
  const [key = '', value] = pair.split('=').map((part) => part.trim());
  return {
    key,
    ...(value ? { operator: 'Equal', value } : { operator: 'Exists' }),
    effect: effect as Toleration['effect'],
  };
}

export function placementRequest<T extends { tolerations: string; nodeSelector: string }>({
  tolerations,
  nodeSelector,
  ...rest
}: T) {
  const labels = splitList(nodeSelector).map((pair) => pair.split('=').map((part) => part.trim()));
  return {
    ...rest,
    tolerations: tolerations.trim() ? splitList(tolerations).map(parseToleration) : undefined,
    nodeSelector:
      labels.length > 0
        ? Object.fromEntries(labels.map(([key = '', value = '']) => [key, value]))
        : undefined,
  };
}
