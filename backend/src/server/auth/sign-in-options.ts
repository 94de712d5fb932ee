// How people and scripts may sign in, as the flags of `slipway serve` chose.
import type { SignInMethod } from '@slipway/shared/api/account';

/** What the cluster puts before the names that an identity provider gives. */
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
