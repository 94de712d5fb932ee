import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Listens on a loopback port until the test ends, and returns its `host:port`. */
export async function listen(server, onFinished = onTestFinished) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}
