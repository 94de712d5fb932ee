import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../api/client';

export const systemQuery = queryOptions({
  queryKey: ['system'],
  queryFn: () => api.request('GET /api/v1/admin/system'),
  gcTime: 0,
});
