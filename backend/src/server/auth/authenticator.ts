import type { IncomingHttpHeaders } from 'node:http';
import type { Timings } from '../../domain/timings';
import type { KubeClient } from '../../lib/kube/client';
import { defineKind } from '../../lib/kube/kinds';
import { userFromProxy } from './proxy';
import { ReviewCache } from './review-cache';
import type { SessionCookie, Sessions } from './sessions';
import type { SignInOptions } from './sign-in-options';
import type { User } from './user';

const TokenReviews = defineKind<{ authenticated?: boolean; user?: Partial<User> }>(
  'authentication.k8s.io/v1',
  'TokenReview',
  'tokenreviews',
);

export interface Caller {
  user: User;
}

/** Identifies the caller, by the sign-in methods that are turned on. */
export class Authenticator {
  private readonly reviews: ReviewCache<User | undefined>;

  constructor(
    private readonly client: KubeClient,
    private readonly sessions: Sessions,
    private readonly options: SignInOptions,
    timings: Timings,
  ) {
    this.reviews = new ReviewCache(timings);
  }

  userOfToken(token: string): Promise<User | undefined> {
    return this.reviews.get(token, async () => {
      const { authenticated, user } = await this.client.review(TokenReviews, { token });
      return authenticated && user?.username
        ? { ...user, username: user.username, groups: user.groups ?? [] }
        : undefined;
    });
  }

  /**
   * For the dashboard. If `proxy` is the only sign-in method, only the proxy's headers count, and not Slipway's cookie.
   */
  async identify(headers: IncomingHttpHeaders): Promise<Caller | undefined> {
    const { proxy, methods } = this.options;
    const user = proxy && (await userFromProxy(headers, proxy, (token) => this.userOfToken(token)));
    if (user) return { user };
    return methods.some((method) => method !== 'proxy') ? this.identifyDirectly(headers) : undefined;
  }

  /**
   * By a bearer token or a cookie only. Requests to workloads do not pass the sign-in proxy, so its headers are
   * ignored.
   */
  async identifyDirectly(
    headers: IncomingHttpHeaders,
    sessionCookie?: SessionCookie,
  ): Promise<Caller | undefined> {
    const token =
      this.options.methods.includes('token') && /^bearer\s+(\S+)\s*$/i.exec(headers.authorization ?? '')?.[1];
    if (!token) return this.sessions.read(headers, sessionCookie);
    const user = await this.userOfToken(token);
    return user && { user };
  }
}
