import type { IncomingHttpHeaders } from 'node:http';

/**
 * Whether a browser sent this request on behalf of some other origin's page; following a link does not count.
 * Workloads live on sibling hosts, which SameSite cookies do not keep apart, so the origin itself is checked.
 */
export function isCrossOrigin(
  method: string | undefined,
  headers: IncomingHttpHeaders,
  ownOrigin: string,
): boolean {
  if (headers.origin !== undefined) return headers.origin !== ownOrigin;
  const site = headers['sec-fetch-site'];
  const followsLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  return (site === 'same-site' || site === 'cross-site') && !followsLink;
}

/** The path and query of `link` if it is on this origin, and otherwise `/`. */
export function sameOriginPath(link: string, origin: string): string {
  const url = URL.parse(link, origin);
  return url?.href.startsWith(`${origin}/`) ? url.pathname + url.search : '/';
}
