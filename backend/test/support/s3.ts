import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProcessTree } from '../../src/local/processes';
import { unique, until } from './driver';
import { reservePort, scratchFolder } from './launch';
import { install } from './programs';

/** A real S3 server, SeaweedFS, on loopback. `put` uploads through SeaweedFS's filer API. */
export async function startS3() {
  const family = new ProcessTree(unique('s3'));
  const prefix = await install(['seaweedfs=4.18'], 'SeaweedFS');
  const folder = scratchFolder();
  const keys = { AWS_ACCESS_KEY_ID: 'reader', AWS_SECRET_ACCESS_KEY: unique('secret') };
  const identity = {
    name: 'reader',
    credentials: [{ accessKey: keys.AWS_ACCESS_KEY_ID, secretKey: keys.AWS_SECRET_ACCESS_KEY }],
    actions: ['Read', 'List'],
  };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  mkdirSync(join(folder, 'data'));

  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const flag of ['port', 'port.grpc']) ports[`${part}.${flag}`] = await reservePort();
  const flags = {
    ...ports,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    dir: 'data',
    filer: true,
    s3: true,
    's3.config': 's3.json',
    's3.port.iceberg': 0,
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 16,
    'volume.max': 30,
  };
  family.spawn(
    join(prefix, 'bin/weed'),
    ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    { cwd: folder, env: {}, stdio: 'ignore' },
  );

  const endpoint = `http://127.0.0.1:${ports['s3.port']}`;
  const answers = (url, init, status) =>
    fetch(url, init).then(
      (response) => response.status === status,
      () => false,
    );
  await until(
    () => answers(endpoint, {}, 403),
    () => 'SeaweedFS to start',
    120_000,
  );
  return {
    endpoint,
    keys,
    put: (path, body) =>
      until(() =>
        answers(`http://127.0.0.1:${ports['filer.port']}/buckets/${path}`, { method: 'PUT', body }, 201),
      ),
    async stop() {
      await family.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
