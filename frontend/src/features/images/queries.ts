import { queryOptions } from '@tanstack/react-query';
import type { Image } from '@slipway/shared/api/images';
import { getItems, projectApi } from '../../api/request';

export const imagesQuery = (project: string) =>
  queryOptions({
    queryKey: ['catalog', project, 'images'],
    queryFn: () => getItems<Image>(projectApi(project, 'images')),
  });
