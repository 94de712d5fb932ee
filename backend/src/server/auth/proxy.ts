// Reads who is calling from the headers that a sign-in proxy adds.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Problem } from '../http/problem';
import type { ProxyOptions } from './sign-in-options';
import { externalUser, type User } from './user';

const SECRET_HEADER = 'x-slipway-proxy-secret';

/** Node reads header bytes as Latin-1, and proxies send names as UTF-8. */
const textOf = (value: string | string[] = '') => Buffer.from(String(value), 'latin1').toString().trim();
const digest = (text: string) => createHash('sha256').update(text).digest();

/** The secret comes in a header of its own, or as the password that oauth2-proxy can send with each user's name. */
function hasProxySecret(headers: IncomingHttpHeaders, secret: string): boolean {
  const basic = Buffer.from(/^basic\s+(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '', 'base64');
  const password = basic.toString().slice(-secret.length);
  return [textOf(headers[SECRET_HEADER]), password].some((sent) =>
    timingSafeEqual(digest(sent), digest(secret)),
  );
}

export async function userFromProxy(
  headers: IncomingHttpHeaders,
  proxy: ProxyOptions,
  review: (token: string) => Promise<User | undefined>,
): Promise<User | undefined> {
  if ('tokenHeader' in proxy) {
    const token = textOf(headers[proxy.tokenHeader]).replace(/^bearer\s+/i, '');
    return token ? review(token) : undefined;
  }
  const name = textOf(headers[proxy.userHeader]);
  if (!name) return undefined;
  if (!hasProxySecret(headers, proxy.secret))
    throw new Problem(
      401,
      `The header ${proxy.userHeader} is accepted only together with the proxy’s secret.`,
    );
  const groups = proxy.groupsHeader ? textOf(headers[proxy.groupsHeader]).split(/\s*,\s*/) : [];
  return externalUser(name, groups, proxy.prefixes);
}
