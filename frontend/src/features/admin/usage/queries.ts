import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../api/client';

export const usageQuery = queryOptions({
  queryKey: ['usage'],
  queryFn: async () => (await api.request('GET /api/v1/admin/workloads')).items,
  staleTime: 0,
});
