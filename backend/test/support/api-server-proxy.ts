// Stands between a replica and the real API server, to break what passes.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { request as forward } from 'node:https';
import { join } from 'node:path';
import { listen } from './listen';
import { scratchFile } from './replica';

/** `relay.before` sees each request first: it may change its `url`, or return false to cut it off. */
export async function startRelay(driver, user, onFinished) {
  const config = JSON.parse(readFileSync(join(driver.dataDir, 'run/slipway-server.kubeconfig'), 'utf8'));
  const { server, 'certificate-authority-data': authority } = config.clusters[0].cluster;
  const relay = { before: () => true, watches: new Map() };
  const address = await listen(
    createServer((request, response) => {
      if (relay.before(request) === false) return response.destroy();
      const { method, headers, url } = request;
      const upstream = forward(
        server + url,
        { method, headers, ca: Buffer.from(authority, 'base64') },
        (answer) => {
          response.writeHead(answer.statusCode, answer.headers).flushHeaders();
          answer.pipe(response);
          if (url.includes('watch=true')) relay.watches.set(response, answer);
        },
      );
      request.pipe(upstream.on('error', () => response.destroy()));
      response.on('close', () => relay.watches.delete(response) && upstream.destroy());
    }),
    onFinished,
  );
  config.clusters[0].cluster = { server: `http://${address}`, 'insecure-skip-tls-verify': true };
  if (user) config.users[0].user = user;
  return Object.assign(relay, {
    kubeconfig: scratchFile(driver, JSON.stringify(config)),
    mute: () => relay.watches.forEach((answer, response) => answer.unpipe(response)),
    drop: () => relay.watches.forEach((_answer, response) => response.destroy()),
  });
}
