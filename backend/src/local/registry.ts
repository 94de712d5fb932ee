import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchContext } from './control-plane';
import { isPortFree, LOOPBACK } from './sockets';

interface Manifest {
  type: string;
  body: string;
}

const MANIFESTS_FILE = 'registry/manifests.json';

export const sha256 = (content: string | Buffer) =>
  `sha256:${createHash('sha256').update(content).digest('hex')}`;

export async function sendToRegistry(url: string, init: RequestInit): Promise<void> {
  const response = await fetch(url, init);
  const text = await response.text();
  if (!response.ok) throw new Error(`The local registry answered ${response.status} to ${url}: ${text}`);
}

/**
 * Starts the OCI registry and returns its address. It keeps blobs on disk but manifests only in memory, so each
 * manifest that its log mentions is saved here, and pushed again whenever it starts.
 */
export async function startRegistry({ directory, supervisor, bin }: LaunchContext): Promise<string> {
  const { registry: port } = directory.state.ports;
  const address = `${LOOPBACK}:${port}`;
  if (!(await isPortFree(port))) {
    throw new Error(
      `Port ${port} is in use. The image references in this data directory include that port, so stop the program that uses it.`,
    );
  }
  const file = directory.path(MANIFESTS_FILE);
  const saved = new Map(
    existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as [string, Manifest][]) : [],
  );

  async function saveManifest(path: string): Promise<void> {
    const response = await fetch(`http://${address}${path}`);
    const manifest = { type: response.headers.get('content-type') ?? '', body: await response.text() };
    if (saved.get(path)?.body === manifest.body) return;
    if (response.ok) saved.set(path.replace(/[^/]+$/, sha256(manifest.body)), manifest).set(path, manifest);
    else saved.delete(path);
    directory.write(MANIFESTS_FILE, JSON.stringify([...saved]));
  }

  let saving = Promise.resolve();
  await supervisor.start({
    name: 'registry',
    command: join(bin, 'crane'),
    args: ['registry', 'serve', '--address', address, '--disk', directory.folder('registry/blobs')],
    graceMs: 0,
    onLine(line) {
      const path = / (?:PUT|DELETE) (\/v2\/\S+\/manifests\/\S+)$/.exec(line)?.[1];
      if (path) saving = saving.then(() => saveManifest(path)).catch(() => undefined);
    },
    async ready() {
      await sendToRegistry(`http://${address}/v2/`, {});
      // Digests first, since an index needs its children.
      const entries = [...saved].sort(
        ([a], [b]) => Number(b.includes('sha256:')) - Number(a.includes('sha256:')),
      );
      for (const [path, { type, body }] of entries) {
        await sendToRegistry(`http://${address}${path}`, {
          method: 'PUT',
          headers: { 'content-type': type },
          body,
        }).catch(() => undefined);
      }
      return true;
    },
  });
  return address;
}
