import closeWithGrace from 'close-with-grace';
import { pino } from 'pino';
import { runControllers } from '../controller/run-controllers';
import { watchCluster } from '../cluster/watch-cluster';
import { runWebhook } from '../controller/run-webhook';
import { connect, type ClusterFlags } from './connect';

export interface ControllerFlags extends ClusterFlags {
  webhookHost: string;
  webhookPort: number;
}

export async function controller(flags: ControllerFlags): Promise<void> {
  const log = pino({ name: 'controller', level: flags.logLevel });
  const cluster = await watchCluster(await connect(flags), flags.namespace, log);
  const stops = await Promise.all([
    runControllers(cluster, log),
    runWebhook(cluster, { host: flags.webhookHost, port: flags.webhookPort }, log),
  ]);
  log.info('controllers started');

  closeWithGrace({ delay: 5000, logger: log }, async ({ err }) => {
    if (err) log.fatal({ err }, 'stopping after an error');
    await Promise.all(stops.map((stop) => stop()));
    cluster.cache.stop();
  });
}
