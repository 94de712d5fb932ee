import type { Usage } from '@slipway/shared/api/overview';
import type { AdminProject, Adoption } from '@slipway/shared/api/projects';
import type { System } from '@slipway/shared/api/system';
import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import type { AdminImage, ImageUser } from '@slipway/shared/api/admin-images';
import type { BlockedDigest } from '@slipway/shared/api/notices';
import type { EditableSettings } from '@slipway/shared/api/settings';
import { getItems, request } from '../../api/request';

const ADMIN = '/api/v1/admin';

// These count users in projects whose events an admin may not get, so each visit reads them afresh.
export const adminImagesQuery = queryOptions({
  queryKey: ['catalog', 'admin', 'images'],
  queryFn: () => getItems<AdminImage>(`${ADMIN}/images`),
  staleTime: 0,
});

export type Subject = { image: string; tag?: string } | { digest: string };

export const usersQuery = (subject: Subject) =>
  queryOptions({
    queryKey: ['catalog', 'admin', 'users', subject],
    queryFn: () => getItems<ImageUser>(`${ADMIN}/image-users?${new URLSearchParams(subject).toString()}`),
    staleTime: 0,
    gcTime: 0,
  });

export const blockedQuery = queryOptions({
  queryKey: ['catalog', 'admin', 'blocked'],
  queryFn: () => getItems<BlockedDigest>(`${ADMIN}/blocked-digests`),
});

export const settingsQuery = queryOptions({
  queryKey: ['catalog', 'admin', 'settings'],
  queryFn: () => request<EditableSettings>('GET', `${ADMIN}/settings`),
});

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

export const usageQuery = queryOptions({
  queryKey: ['usage'],
  queryFn: () => getItems<Usage>(`${ADMIN}/workloads`),
  staleTime: 0,
});

export const systemQuery = queryOptions({
  queryKey: ['system'],
  queryFn: () => request<System>('GET', `${ADMIN}/system`),
  gcTime: 0,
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
