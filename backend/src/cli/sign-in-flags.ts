import { readFile } from 'node:fs/promises';
import type { SignInMethod } from '@slipway/shared/api/account';
import type { OidcOptions, ProxyOptions, SignInOptions } from '../server/auth/sign-in-options';

export interface SignInFlags {
  signIn?: SignInMethod[];
  sessionMinutes: number;
  signOutUrl?: string;
  usernamePrefix?: string;
  groupsPrefix?: string;
  oidcIssuer?: string;
  oidcClientId?: string;
  oidcClientSecretFile?: string;
  oidcScopes: string;
  oidcUsernameClaim: string;
  oidcGroupsClaim?: string;
  proxyTokenHeader?: string;
  proxyUserHeader?: string;
  proxyGroupsHeader?: string;
  proxySecretFile?: string;
}

const readSecret = async (file: string) => (await readFile(file, 'utf8')).trim();
const header = (name: string) => name.trim().toLowerCase();

/** As in the API server's flags, `-` stands for no prefix. */
const prefixesOf = ({ usernamePrefix, groupsPrefix = '' }: SignInFlags, fallback = '') => ({
  username: usernamePrefix === '-' ? '' : usernamePrefix || fallback,
  groups: groupsPrefix,
});

async function oidcOptions(flags: SignInFlags): Promise<OidcOptions> {
  const { oidcIssuer = '', oidcClientId, oidcClientSecretFile, oidcUsernameClaim } = flags;
  const issuer = URL.parse(oidcIssuer);
  if (!issuer || !oidcClientId)
    throw new Error('Sign-in by oidc needs --oidc-issuer, as a URL, and --oidc-client-id.');
  if (issuer.protocol !== 'https:' && !['localhost', '127.0.0.1'].includes(issuer.hostname))
    throw new Error('--oidc-issuer must start with https://.');
  return {
    issuer,
    clientId: oidcClientId.trim(),
    clientSecret: oidcClientSecretFile && (await readSecret(oidcClientSecretFile)),
    scopes: [...new Set(['openid', ...flags.oidcScopes.split(/[\s,]+/).filter(Boolean)])].join(' '),
    usernameClaim: oidcUsernameClaim,
    groupsClaim: flags.oidcGroupsClaim,
    prefixes: prefixesOf(flags, oidcUsernameClaim === 'email' ? '' : `${oidcIssuer.trim()}#`),
  };
}

async function proxyOptions(flags: SignInFlags): Promise<ProxyOptions> {
  const { proxyTokenHeader, proxyUserHeader, proxyGroupsHeader, proxySecretFile } = flags;
  if (!proxyTokenHeader === !proxyUserHeader)
    throw new Error('Sign-in by proxy needs either --proxy-token-header or --proxy-user-header.');
  if (proxyTokenHeader) return { tokenHeader: header(proxyTokenHeader) };
  const secret = proxySecretFile ? await readSecret(proxySecretFile) : '';
  if (secret.length < 32)
    throw new Error(
      'Anyone can send a user header, so --proxy-secret-file must hold a secret of 32 characters or more, which the proxy sends too.',
    );
  return {
    userHeader: header(proxyUserHeader ?? ''),
    groupsHeader: proxyGroupsHeader && header(proxyGroupsHeader),
    secret,
    prefixes: prefixesOf(flags),
  };
}

export async function signInOptions(flags: SignInFlags): Promise<SignInOptions> {
  const { signIn: methods = [], sessionMinutes, signOutUrl } = flags;
  if (methods.length === 0)
    throw new Error('No sign-in method is set. Set --sign-in to one or more of oidc, proxy and token.');
  return {
    methods,
    oidc: methods.includes('oidc') ? await oidcOptions(flags) : undefined,
    proxy: methods.includes('proxy') ? await proxyOptions(flags) : undefined,
    sessionSeconds: Math.ceil(sessionMinutes * 60),
    signOutUrl,
  };
}
