import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import { api } from '../../api/client';

export const settingsQuery = queryOptions({
  queryKey: ['catalog', 'admin', 'settings'],
  queryFn: () => api.request('GET /api/v1/admin/settings'),
});

/** A mutation on an admin page. It settles once the catalog, projects and usage have been refetched. */
export function useAdminMutation<Data, Variables = void>(
  mutationFn: (variables: Variables) => Promise<Data>,
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    onSuccess: () =>
      Promise.all(
        ['catalog', 'projects', 'usage'].map((topic) => client.invalidateQueries({ queryKey: [topic] })),
      ),
  });
}
