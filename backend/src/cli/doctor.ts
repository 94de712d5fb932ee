import { Deployments } from '../lib/kube/kinds';
import { checkCluster } from '../server/api/system/checks';
import type { WorkloadHostOptions } from '../server/api/system/probes';
import { connect, type ClusterFlags } from './connect';
import { isOn } from './options';
import { version } from './package-files';

export interface DoctorFlags extends ClusterFlags, WorkloadHostOptions {
  json?: boolean;
}

/** Exits with 1 if any check is an error. */
export async function doctor(flags: DoctorFlags): Promise<void> {
  const { namespace, kubeconfig = process.env.KUBECONFIG } = flags;
  const client = await connect({ ...flags, kubeconfig });
  const server = await client
    .get(Deployments, { namespace, name: 'slipway-server' })
    .catch((error: unknown) => {
      throw new Error(`The request to the cluster failed: ${(error as Error).message}`);
    });
  const deployed = (variable: string) =>
    server?.spec.template.spec.containers[0]?.env?.find(({ name }) => name === variable)?.value;
  const checks = await checkCluster(client, namespace, {
    workloadUrl: flags.workloadUrl ?? deployed('SLIPWAY_WORKLOAD_URL'),
    workloadRoutes: isOn(deployed('SLIPWAY_WORKLOAD_ROUTES') ?? 'false'),
  });
  await client.transport.close();
  const width = Math.max(...checks.map(({ title }) => title.length));
  const lines = checks.map(
    ({ status, title, message }) => `${status.padEnd(7)}  ${title.padEnd(width)}  ${message}`,
  );
  console.log(flags.json ? JSON.stringify({ version, checks }, null, 2) : lines.join('\n'));
  if (checks.some(({ status }) => status === 'error')) process.exitCode = 1;
}
