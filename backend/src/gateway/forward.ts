// Streams HTTP and WebSocket traffic to a Pod, buffering nothing.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { PassThrough, pipeline, type Duplex } from 'node:stream';
import { Agent } from 'undici';
import type { Upstream } from './directory';
import { requestHeaders, responseHeaders } from './headers';

// No time limits: a cell may run, and a socket stay silent, for days.
const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0, connectTimeout: 5000 });

export async function forwardRequest(
  request: IncomingMessage,
  response: ServerResponse,
  { origin, pathFor, credentials }: Upstream,
): Promise<void> {
  const { method = 'GET', url = '/', headers } = request;
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  const gone = new AbortController();
  response.once('close', () => {
    if (!response.writableFinished) gone.abort();
  });
  await agent.stream(
    // undici destroys a body that it cannot send, which would take the client's socket and our error page with it.
    {
      origin,
      path: pathFor(url),
      method,
      headers: requestHeaders(headers, credentials),
      body: hasBody ? request.pipe(new PassThrough()) : null,
      signal: gone.signal,
    },
    (answer) => response.writeHead(answer.statusCode, responseHeaders(answer.headers)),
  );
}

/** The browser's socket is accepted only once the Pod has accepted. */
export async function forwardUpgrade(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  { origin, pathFor, credentials }: Upstream,
): Promise<void> {
  const options = {
    origin,
    path: pathFor(request.url ?? '/'),
    protocol: 'websocket',
    headers: requestHeaders(request.headers, credentials),
  };
  const answer = await agent.upgrade(options);
  const agreed = Object.entries(answer.headers).flatMap(([name, value]) =>
    name.startsWith('sec-websocket-') ? `${name}: ${String(value)}` : [],
  );
  socket.write(
    ['HTTP/1.1 101 Switching Protocols', 'connection: upgrade', 'upgrade: websocket', ...agreed, '\r\n'].join(
      '\r\n',
    ),
  );
  socket.unshift(head);
  const closeBoth = () => {
    socket.destroy();
    answer.socket.destroy();
  };
  pipeline(socket, answer.socket, closeBoth);
  pipeline(answer.socket, socket, closeBoth);
}
