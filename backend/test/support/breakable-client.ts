import { connect, createServer } from 'node:net';
import { KubeConfig } from '@kubernetes/client-node';
import { KubeClient } from '../../src/lib/kube/client';
import { Transport } from '../../src/lib/kube/transport';
import { listen } from './listen';

/**
 * Slipway's own Kubernetes client, connected to the real API server through a TCP relay that a test can break.
 * `calls` lists what the client has asked for, and `alter` may change each call before it is sent.
 */
export async function breakableClient(driver, onFinished, alter = (call) => call) {
  const config = new KubeConfig();
  config.loadFromFile(driver.access.kubeconfig);
  const { port } = new URL(config.clusters[0].server);
  const links = new Set();
  let down = false;
  const relay = createServer((near) => {
    if (down) return near.destroy();
    const far = connect(Number(port), '127.0.0.1');
    const forward = (from, to) =>
      from
        .on('error', () => undefined)
        .on('close', () => to.destroy())
        .pipe(to);
    forward(near, far);
    forward(far, near);
    links.add({ near, far });
  });
  config.clusters[0] = { ...config.clusters[0], server: `https://${await listen(relay, onFinished)}` };

  const transport = await Transport.connect(config);
  onFinished(() => transport.close());
  const calls = [];
  for (const method of ['json', 'stream']) {
    const send = transport[method].bind(transport);
    transport[method] = (call, ...rest) => {
      calls.push(call);
      return send(alter(call), ...rest);
    };
  }
  const dropConnections = () => links.forEach(({ near }) => near.destroy());
  return {
    client: new KubeClient(transport),
    config,
    calls,
    dropConnections,
    /** Open connections stay open, and pass no more answers. */
    mute: () => links.forEach(({ near, far }) => far.unpipe(near)),
    /** Drops all connections, and refuses new ones until `reconnect`. */
    disconnect() {
      down = true;
      dropConnections();
    },
    reconnect: () => void (down = false),
  };
}
