import { queryOptions } from '@tanstack/react-query';
import type { Me } from '@slipway/shared/api/account';
import { request } from '../../api/request';

export const meQuery = queryOptions({ queryKey: ['me'], queryFn: () => request<Me>('GET', '/api/v1/me') });

export const signIn = (token: string) => request('POST', '/auth/session', { token });

/** A full page load, so that nothing of this user stays in memory. */
export async function signOut(): Promise<void> {
  await request('DELETE', '/auth/session');
  location.assign('/sign-in');
}
