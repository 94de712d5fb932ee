import { queryOptions } from '@tanstack/react-query';
import type { Volume } from '@slipway/shared/api/volumes';
import { getItems, projectApi } from '../../api/request';

export const volumesQuery = (project: string) =>
  queryOptions({
    queryKey: ['volumes', project],
    queryFn: () => getItems<Volume>(projectApi(project, 'volumes')),
    staleTime: 0,
  });
