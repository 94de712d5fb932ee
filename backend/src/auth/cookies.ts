import type { IncomingHttpHeaders } from 'node:http';
import { parse, serialize } from 'cookie';

/** `__Host-` makes browsers keep a cookie to one host, and refuse one of that name from a sibling. */
export const COOKIE_PREFIX = '__Host-slipway';

export const readCookie = (headers: IncomingHttpHeaders, name: string) => parse(headers.cookie ?? '')[name];

/** A `Set-Cookie` value. `exp` is in seconds since the epoch. */
export const cookieHeader = (name: string, value: string, exp: number) =>
  serialize(name, value, {
    path: '/',
    secure: true,
    httpOnly: true,
    sameSite: 'lax',
    expires: new Date(exp * 1000),
  });
