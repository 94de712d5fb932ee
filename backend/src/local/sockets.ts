import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ListenOptions, type Server } from 'node:net';
import getPort, { portNumbers } from 'get-port';

export const LOOPBACK = '127.0.0.1';

export const shortHash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Undefined if the address is in use. */
async function listen(options: ListenOptions): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy())
    .listen(options)
    .unref();
  return once(server, 'listening').then(
    () => server,
    (error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
      return undefined;
    },
  );
}

/** Locks by binding a name in Linux's abstract socket namespace, which the kernel frees when the process ends. */
export const tryLock = (path: string) => listen({ path: `\0slipway-${shortHash(path)}` });

export async function isPortFree(port: number): Promise<boolean> {
  const server = await listen({ host: LOOPBACK, port });
  if (server) await once(server.close(), 'close');
  return server !== undefined;
}

/** Picks a port below the ephemeral range, so that it is likely to be free at the next launch too. */
export const freePort = () =>
  getPort({ host: LOOPBACK, port: portNumbers(20_000 + Math.floor(Math.random() * 12_000), 32_767) });
