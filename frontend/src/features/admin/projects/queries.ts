import { queryOptions } from '@tanstack/react-query';
import type { AdminProject, Adoption } from '@slipway/shared/api/projects';
import { getItems, request } from '../../../api/request';
import { ADMIN } from '../queries';

export const adminProjectsQuery = queryOptions({
  queryKey: ['projects', '_admin'],
  queryFn: () => getItems<AdminProject>(`${ADMIN}/projects`),
  staleTime: 0,
});

export const adoptionPath = (name: string) => `namespaces/${encodeURIComponent(name)}/adoption`;
export const adoptionQuery = (name: string) =>
  queryOptions({
    queryKey: ['adoption', name],
    queryFn: () => request<Adoption>('GET', `${ADMIN}/${adoptionPath(name)}`),
    staleTime: 0,
    gcTime: 5000,
  });
