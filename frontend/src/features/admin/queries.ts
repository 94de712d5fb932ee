import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import type { EditableSettings } from '@slipway/shared/api/settings';
import { request } from '../../api/request';

export const ADMIN = '/api/v1/admin';

export const settingsQuery = queryOptions({
  queryKey: ['catalog', 'admin', 'settings'],
  queryFn: () => request<EditableSettings>('GET', `${ADMIN}/settings`),
});

/** Any change by an admin, as `[method, path, body]`. It is over once the pages show it. */
export function useAdminChange<Answer = unknown>() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ([method, path, body]: [string, string, unknown?]) =>
      request<Answer>(method, `${ADMIN}/${path}`, body),
    onSuccess: () =>
      Promise.all(
        ['catalog', 'projects', 'usage'].map((topic) => client.invalidateQueries({ queryKey: [topic] })),
      ),
  });
}
