// The sign-in settings, from the flags of `slipway serve`.
import type { SignInMethod } from '@slipway/shared/api/account';

/** The prefixes that the API server adds to an identity provider's user and group names. */
export interface Prefixes {
  username: string;
  groups: string;
}

export interface OidcOptions {
  issuer: URL;
  clientId: string;
  clientSecret?: string;
  scopes: string;
  usernameClaim: string;
  groupsClaim?: string;
  prefixes: Prefixes;
}

export type ProxyOptions =
  { tokenHeader: string } | { userHeader: string; groupsHeader?: string; secret: string; prefixes: Prefixes };

export interface SignInOptions {
  methods: SignInMethod[];
  oidc?: OidcOptions;
  proxy?: ProxyOptions;
  sessionSeconds: number;
  signOutUrl?: string;
}
