import { queryOptions } from '@tanstack/react-query';
import type { System } from '@slipway/shared/api/system';
import { request } from '../../../api/request';
import { ADMIN } from '../queries';

export const systemQuery = queryOptions({
  queryKey: ['system'],
  queryFn: () => request<System>('GET', `${ADMIN}/system`),
  gcTime: 0,
});
