import { readFile } from 'node:fs/promises';
import closeWithGrace from 'close-with-grace';
import { pino } from 'pino';
import { followKeys, keysInSecret } from '../auth/session-keys';
import { watchCluster } from '../cluster/watch-cluster';
import { buildApp } from '../server/build-app';
import { createServices } from '../server/services';
import { connect, type ClusterFlags } from './connect';
import { uiDirectory, version } from './package-files';
import { signInOptions, type SignInFlags } from './sign-in-flags';

export interface ServeFlags extends ClusterFlags, SignInFlags {
  host: string;
  port: number;
  publicUrl: string;
  workloadUrl: string;
  sessionKeyFile?: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const log = pino({ name: 'server', level: flags.logLevel });
  const signIn = await signInOptions(flags);
  const { sessionKeyFile, namespace } = flags;
  const client = await connect(flags);
  const sealer = await followKeys(
    () => (sessionKeyFile ? readFile(sessionKeyFile, 'utf8') : keysInSecret(client, namespace)),
    log,
  );
  const cluster = await watchCluster(client, namespace, log);
  const app = await buildApp(
    createServices(cluster, { ...flags, signIn, sealer, uiDirectory, version }, log),
  );
  await cluster.cache.synced();
  await app.listen({ host: flags.host, port: flags.port });

  closeWithGrace({ delay: 5000, logger: log }, async ({ err }) => {
    if (err) log.fatal({ err }, 'stopping after an error');
    cluster.cache.stop();
    app.server.closeAllConnections();
    await app.close();
  });
}
