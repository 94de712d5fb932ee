import { readFile } from 'node:fs/promises';
import closeWithGrace from 'close-with-grace';
import { pino } from 'pino';
import { watchCluster } from '../cluster/watch-cluster';
import { buildApp } from '../server/build-app';
import { createServices } from '../server/services';
import { connect, type ClusterFlags } from './connect';
import { uiDirectory, version } from './package-files';

export interface ServeFlags extends ClusterFlags {
  host: string;
  port: number;
  publicUrl: string;
  workloadUrl: string;
  sessionKeyFile: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const log = pino({ name: 'server', level: flags.logLevel });
  const sessionKey = (await readFile(flags.sessionKeyFile, 'utf8')).trim();
  const cluster = await watchCluster(await connect(flags), flags.namespace, log);
  const app = await buildApp(createServices(cluster, { ...flags, sessionKey, uiDirectory, version }, log));
  await cluster.cache.synced();
  await app.listen({ host: flags.host, port: flags.port });

  closeWithGrace({ delay: 5000, logger: log }, async ({ err }) => {
    if (err) log.fatal({ err }, 'stopping after an error');
    cluster.cache.stop();
    app.server.closeAllConnections();
    await app.close();
  });
}
