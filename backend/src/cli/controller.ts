import closeWithGrace from 'close-with-grace';
import { pino } from 'pino';
import { runControllers } from '../controller/run-controllers';
import { watchCluster } from '../cluster/watch-cluster';
import { connect, type ClusterFlags } from './connect';

export async function controller(flags: ClusterFlags): Promise<void> {
  const log = pino({ name: 'controller', level: flags.logLevel });
  const cluster = await watchCluster(await connect(flags), flags.namespace, log);
  const stop = await runControllers(cluster, log);
  log.info('controllers started');

  closeWithGrace({ delay: 5000, logger: log }, async ({ err }) => {
    if (err) log.fatal({ err }, 'stopping after an error');
    await stop();
    cluster.cache.stop();
  });
}
