import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import type { ObjectRef } from '../../lib/kube/objects';
import { issueCertificate, type KeyPair } from '../../lib/tls/certificates';
import { LOOPBACK } from '../sockets';
import type { ContainerLog, LogLine } from './container-log';

type FindLog = (pod: ObjectRef, container: string, previous: boolean) => ContainerLog | undefined;

/**
 * The part of a kubelet's API that `kubectl logs` needs. It requires a client certificate, which only the API server
 * has.
 */
export async function serveLogs(authority: KeyPair, find: FindLog): Promise<Server> {
  const identity = await issueCertificate(authority, 'node-agent', [LOOPBACK], 365);
  const server = createServer({ ...identity, ca: authority.cert, requestCert: true }, (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? '/', 'https://node');
    const [, route, namespace, name = '', container = ''] = pathname.split('/');
    if (route !== 'containerLogs')
      return void response
        .writeHead(400)
        .end('The embedded cluster serves logs, but not exec, attach or port-forward.');
    const log = find({ namespace, name }, container, query.get('previous') === 'true');
    if (!log)
      return void response
        .writeHead(400)
        .end(`container "${container}" in pod "${name}" has no such log yet`);

    const format = ({ time, text }: LogLine) =>
      query.get('timestamps') === 'true' ? `${time} ${text}\n` : `${text}\n`;
    const since = query.has('sinceSeconds')
      ? Date.now() - Number(query.get('sinceSeconds')) * 1000
      : Date.parse(query.get('sinceTime') ?? '') || 0;
    const lines = log.lines.filter(({ time }) => Date.parse(time) >= since);
    const tail = lines.slice(Math.max(0, lines.length - Number(query.get('tailLines') ?? Infinity)));
    response.writeHead(200, { 'content-type': 'text/plain' }).flushHeaders();
    response.write(
      Buffer.from(tail.map(format).join('')).subarray(0, Number(query.get('limitBytes') ?? Infinity)),
    );
    if (query.get('follow') !== 'true' || log.ended) return void response.end();

    const send = (line: LogLine) => response.write(format(line));
    const end = () => response.end();
    log.setMaxListeners(0).on('line', send).once('end', end);
    response.once('close', () => log.off('line', send).off('end', end));
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return server;
}
