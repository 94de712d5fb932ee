import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import type { Volume } from '@slipway/shared/api/volumes';
import { getItems, projectApi, request } from '../../api/request';

export const volumesQuery = (project: string) =>
  queryOptions({
    queryKey: ['volumes', project],
    queryFn: () => getItems<Volume>(projectApi(project, 'volumes')),
    staleTime: 0,
  });

/** Any change to a project's volumes, as `[method, name, body]`. */
export function useVolumeChange(project: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ([method, name, body]: [string, string | undefined, unknown?]) =>
      request(method, projectApi(project, 'volumes', ...(name ? [name] : [])), body),
    onSuccess: () => client.invalidateQueries(volumesQuery(project)),
  });
}
