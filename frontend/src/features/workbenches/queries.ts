import { queryOptions } from '@tanstack/react-query';
import { api } from '../../api/client';

export const sizesQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'sizes'],
    queryFn: async () =>
      (await api.request('GET /api/v1/projects/{project}/sizes', { params: { project } })).items,
  });

// Capacity also depends on the settings and on other projects' GPU use, so each form refetches it.
export const capacityQuery = (project: string) =>
  queryOptions({
    queryKey: ['capacity', project],
    queryFn: () => api.request('GET /api/v1/projects/{project}/capacity', { params: { project } }),
    staleTime: 0,
  });
