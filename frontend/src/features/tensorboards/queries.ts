import { queryOptions } from '@tanstack/react-query';
import type { TensorboardVersion } from '@slipway/shared/api/tensorboards';
import { getItems, projectApi } from '../../api/request';

export const versionsQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'tensorboard-versions'],
    queryFn: () => getItems<TensorboardVersion>(projectApi(project, 'tensorboard-versions')),
  });
