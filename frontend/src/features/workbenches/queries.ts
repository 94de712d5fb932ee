import { queryOptions } from '@tanstack/react-query';
import { formatBytes, formatCores, parseQuantity } from '@slipway/shared/quantity';
import { api } from '../../api/client';

export const sizesQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'sizes'],
    queryFn: async () =>
      (await api.request('GET /api/v1/projects/{project}/sizes', { params: { project } })).items,
  });

// Settings and other projects' GPUs bear on it too, so each form reads it afresh.
export const capacityQuery = (project: string) =>
  queryOptions({
    queryKey: ['capacity', project],
    queryFn: () => api.request('GET /api/v1/projects/{project}/capacity', { params: { project } }),
    staleTime: 0,
  });

/** Such as "2 CPU · 4 GiB". Empty if neither is set. */
export function formatResources(amounts: Record<string, string>): string {
  const [cpu, memory] = [parseQuantity(amounts.cpu), parseQuantity(amounts.memory)];
  return [cpu && formatCores(cpu), memory && formatBytes(memory)].filter(Boolean).join(' · ');
}
