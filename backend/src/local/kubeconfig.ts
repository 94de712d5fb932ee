import type { DataDirectory } from './data-directory';
import { LOOPBACK } from './sockets';

/** Writes a kubeconfig with one context per user, the first of them current, and returns its path. */
export function writeKubeconfig(
  directory: DataDirectory,
  name: string,
  tokens: Record<string, string>,
): string {
  const { authority, ports } = directory.state;
  const users = Object.entries(tokens).map(([user, token]) => ({ name: user, user: { token } }));
  const cluster = {
    server: `https://${LOOPBACK}:${ports.apiServer}`,
    'certificate-authority-data': Buffer.from(authority.cert).toString('base64'),
  };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'slipway', cluster }],
    users,
    contexts: users.map((user) => ({ name: user.name, context: { cluster: 'slipway', user: user.name } })),
    'current-context': users[0]?.name,
  };
  return directory.write(name, JSON.stringify(config, null, 2));
}
