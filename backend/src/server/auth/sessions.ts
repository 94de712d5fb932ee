import { createHash, randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { KubeClient } from '../../lib/kube/client';
import { ConfigMaps } from '../../lib/kube/kinds';
import type { ConfigMap, ObjectRef } from '../../lib/kube/objects';
import type { Store } from '../../lib/kube/store';
import type { WatchCache } from '../../lib/kube/watch-cache';
import { COOKIE_PREFIX, cookieHeaders, readCookie } from './cookies';
import { secondsFromNow, type JwtCipher } from './jwt-cipher';
import type { User } from './user';

/** One sign-in. The dashboard's cookie holds it, and so does the cookie of each workload that was opened from there. */
export interface Session {
  id: string;
  user: User;
  exp: number;
}

/** The name of a session cookie, and the audience of the JWT in it. */
export interface SessionCookie {
  cookie: string;
  audience: string;
}

const DASHBOARD_COOKIE: SessionCookie = { cookie: `${COOKIE_PREFIX}-session`, audience: 'session' };
/** Keeps one user from filling the ConfigMap of sign-outs. */
const MAX_SIGN_OUTS_PER_USER = 50;

const idPrefix = ({ username }: User) =>
  createHash('sha256').update(username).digest('base64url').slice(0, 8);

/**
 * Sessions are stored in cookies. Only sign-outs are stored in the cluster, in a ConfigMap that every replica watches.
 */
export class Sessions {
  private readonly ref: ObjectRef;
  private readonly signOuts: Store<ConfigMap>;

  constructor(
    private readonly client: KubeClient,
    cache: WatchCache,
    namespace: string,
    private readonly cipher: JwtCipher,
    private readonly seconds: number,
  ) {
    this.ref = { namespace, name: 'slipway-sign-outs' };
    this.signOuts = cache.watch(ConfigMaps, { namespace, fieldSelector: `metadata.name=${this.ref.name}` });
  }

  /**
   * A browser has only one session, so that signing out ends all of its access. An existing session of the same user is
   * renewed, and one of another user is ended.
   */
  async begin(user: User, headers: IncomingHttpHeaders): Promise<Session> {
    const earlier = await this.read(headers);
    const own = earlier?.user.username === user.username;
    if (earlier && !own) await this.end(earlier);
    return {
      id: own ? earlier.id : idPrefix(user) + randomBytes(9).toString('base64url'),
      user,
      exp: secondsFromNow(this.seconds),
    };
  }

  async cookies({ id, user, exp }: Session, { cookie, audience } = DASHBOARD_COOKIE): Promise<string[]> {
    const session: Session = { id, user, exp };
    return cookieHeaders(cookie, await this.cipher.encrypt(audience, session), exp);
  }

  async read(
    headers: IncomingHttpHeaders,
    { cookie, audience } = DASHBOARD_COOKIE,
  ): Promise<Session | undefined> {
    const session = await this.cipher.decrypt<Session>(audience, readCookie(headers, cookie));
    return session && !this.signOuts.get(this.ref)?.data?.[session.id] ? session : undefined;
  }

  /** Ends the session on every replica, for the dashboard and for every workload. */
  async end({ id, user, exp }: Session): Promise<void> {
    const entries = Object.entries(this.signOuts.get(this.ref)?.data ?? {}).sort(
      (a, b) => Number(b[1]) - Number(a[1]),
    );
    const dropped = [
      ...entries.filter(([, until]) => Number(until) < secondsFromNow(0)),
      ...entries.filter(([other]) => other.startsWith(idPrefix(user))).slice(MAX_SIGN_OUTS_PER_USER - 1),
    ];
    const data = { ...Object.fromEntries(dropped.map(([other]) => [other, null])), [id]: String(exp) };
    await this.signOuts.waitForCache(await this.client.patch(ConfigMaps, this.ref, { data }));
  }

  clearingCookies(): string[] {
    return cookieHeaders(DASHBOARD_COOKIE.cookie, '', 0);
  }
}
