import { queryOptions } from '@tanstack/react-query';
import type { AdminImage, ImageUser } from '@slipway/shared/api/admin-images';
import type { BlockedDigest } from '@slipway/shared/api/notices';
import { getItems } from '../../../api/request';
import { ADMIN } from '../queries';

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
