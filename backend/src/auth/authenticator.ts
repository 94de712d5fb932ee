import type { IncomingHttpHeaders } from 'node:http';
import { LRUCache } from 'lru-cache';
import type { KubeClient } from '../kube/client';
import { defineKind } from '../kube/kinds';
import { COOKIE_PREFIX, cookieHeader, readCookie } from './cookies';
import { secondsFromNow, type Sealer } from './seal';
import type { User } from './user';

interface TokenStatus {
  authenticated?: boolean;
  user?: Partial<User>;
}
const TokenReviews = defineKind<TokenStatus>('authentication.k8s.io/v1', 'TokenReview', 'tokenreviews');

const SESSION_COOKIE = `${COOKIE_PREFIX}-session`;
const SESSION_SECONDS = 12 * 3600;

export interface Caller {
  user: User;
  /** When a cookie ends, in seconds since the epoch. A bearer token has none: browsers never send it unasked. */
  cookieExpiry?: number;
}

export const bearerToken = (headers: IncomingHttpHeaders) =>
  /^bearer\s+(\S+)\s*$/i.exec(headers.authorization ?? '')?.[1];

/** Who is calling: a Kubernetes bearer token, or a cookie that Slipway sealed. */
export class Authenticator {
  private readonly reviews: LRUCache<string, TokenStatus>;

  constructor(
    client: KubeClient,
    private readonly sealer: Sealer,
  ) {
    this.reviews = new LRUCache({
      max: 10_000,
      ttl: 10_000,
      ignoreFetchAbort: true,
      fetchMethod: (token) => client.review(TokenReviews, { token }),
    });
  }

  async userOfToken(token: string): Promise<User | undefined> {
    const { authenticated, user } = await this.reviews.forceFetch(token);
    return authenticated && user?.username
      ? { ...user, username: user.username, groups: user.groups ?? [] }
      : undefined;
  }

  /** By default the dashboard's session; the gateway names a workload's own cookie and audience. */
  async identify(
    headers: IncomingHttpHeaders,
    cookie = SESSION_COOKIE,
    audience = 'session',
  ): Promise<Caller | undefined> {
    const token = bearerToken(headers);
    if (token) {
      const user = await this.userOfToken(token);
      return user && { user };
    }
    const session = await this.sealer.open(audience, readCookie(headers, cookie));
    return session && { user: session.user, cookieExpiry: session.exp };
  }

  async signInCookie(user: User): Promise<string> {
    const exp = secondsFromNow(SESSION_SECONDS);
    return cookieHeader(SESSION_COOKIE, await this.sealer.seal('session', { user, exp }), exp);
  }

  signOutCookie(): string {
    return cookieHeader(SESSION_COOKIE, '', 0);
  }
}
