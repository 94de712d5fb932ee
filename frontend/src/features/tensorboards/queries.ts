import { queryOptions } from '@tanstack/react-query';
import { api } from '../../api/client';

export const versionsQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'tensorboard-versions'],
    queryFn: async () =>
      (await api.request('GET /api/v1/projects/{project}/tensorboard-versions', { params: { project } }))
        .items,
  });
