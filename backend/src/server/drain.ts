import type { Api } from './http/api';

/** Kubernetes allows 30 s, of which the Pod's `preStop` pause takes 5. */
export const DRAIN_MS = 20_000;

/** Stops listening, and lets requests in progress finish. Browsers reconnect streams and sockets to another replica. */
export async function drain(app: Api): Promise<void> {
  const idle = setInterval(() => app.server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  await app.close();
  clearInterval(idle);
  clearTimeout(deadline);
}
