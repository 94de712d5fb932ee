/**
 * An entry is `host[:port][/folder]`. A leading `*.` stands for any subdomain. Letter case, spaces, a scheme and a
 * trailing slash make no difference.
 */
function parseEntry(entry: string): { host: string; folder: string } {
  const [host = '', ...folders] = entry
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\//, '')
    .split('/')
    .filter(Boolean);
  return { host: host.replace(/:443$/, ''), folder: folders.join('/') };
}

/** The hosts that serve `docker.io`. */
const HUB_HOSTS = ['registry-1.docker.io', 'auth.docker.io'];

function matchesHost(pattern: string, written: string): boolean {
  const host = written.toLowerCase().replace(/:443$/, '');
  if (pattern === 'docker.io' && HUB_HOSTS.includes(host)) return true;
  return pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern;
}

/** Checks only the host. Used for token realms and redirects, whose paths are not repository names. */
export const allowsHost = (allowed: string[], host: string) =>
  allowed.some((entry) => matchesHost(parseEntry(entry).host, host));

export const allowsRepository = (allowed: string[], registry: string, path: string) =>
  allowed
    .map(parseEntry)
    .some(
      ({ host, folder }) => matchesHost(host, registry) && (!folder || `${path}/`.startsWith(`${folder}/`)),
    );
