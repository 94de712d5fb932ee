import { queryOptions } from '@tanstack/react-query';
import type { Usage } from '@slipway/shared/api/overview';
import { getItems } from '../../../api/request';
import { ADMIN } from '../queries';

export const usageQuery = queryOptions({
  queryKey: ['usage'],
  queryFn: () => getItems<Usage>(`${ADMIN}/workloads`),
  staleTime: 0,
});
