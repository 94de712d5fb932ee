import { queryOptions } from '@tanstack/react-query';
import type { Me, SignInInfo } from '@slipway/shared/api/account';
import { request } from '../../api/request';

export const meQuery = queryOptions({
  queryKey: ['me'],
  queryFn: () => request<Me>('GET', '/api/v1/me'),
});

export const signInInfoQuery = queryOptions({
  queryKey: ['sign-in'],
  queryFn: () => request<SignInInfo>('GET', '/auth/methods'),
});

export const signIn = (token: string) => request('POST', '/auth/session', { token });

let signingOut = false;
/** Meanwhile a 401 is expected, and must not lead anywhere else. */
export const isSigningOut = () => signingOut;

/** A full page load, so that nothing of this user stays in memory. */
export async function signOut(): Promise<void> {
  signingOut = true;
  await request('DELETE', '/auth/session').catch((error: unknown) => {
    signingOut = false;
    throw error;
  });
  location.assign('/auth/signed-out');
}
