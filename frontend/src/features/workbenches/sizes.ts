import { queryOptions } from '@tanstack/react-query';
import type { Capacity, Size } from '@slipway/shared/api/sizes';
import { formatBytes, formatCores, parseQuantity } from '@slipway/shared/quantity';
import { getItems, projectApi, request } from '../../api/request';

export const sizesQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'sizes'],
    queryFn: () => getItems<Size>(projectApi(project, 'sizes')),
  });

// Settings and other projects' GPUs bear on it too, so each form reads it afresh.
export const capacityQuery = (project: string) =>
  queryOptions({
    queryKey: ['capacity', project],
    queryFn: () => request<Capacity>('GET', projectApi(project, 'capacity')),
    staleTime: 0,
  });

/** Such as "2 CPU · 4 GiB". Empty if neither is set. */
export function amountsText(amounts: Record<string, string>): string {
  const [cpu, memory] = [parseQuantity(amounts.cpu), parseQuantity(amounts.memory)];
  return [cpu && formatCores(cpu), memory && formatBytes(memory)].filter(Boolean).join(' · ');
}
