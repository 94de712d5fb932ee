import { systemSchema } from '@slipway/shared/api/system';
import type { Platform } from '../../../domain/platform';
import type { KubeClient } from '../../../lib/kube/client';
import { route } from '../../auth/guard';
import { ADMIN_PATH, errorResponses, type Api } from '../../http/api';
import { checkCluster } from './checks';
import type { WorkloadHostOptions } from './probes';

interface Options {
  hosts: WorkloadHostOptions;
  client: KubeClient;
  platform: Platform;
  namespace: string;
  version: string;
}

export async function systemRoutes(
  api: Api,
  { client, platform, namespace, version, hosts }: Options,
): Promise<void> {
  api.get(
    `${ADMIN_PATH}/system`,
    route('admin', 'Check that the cluster has what Slipway needs', {
      response: { 200: systemSchema, ...errorResponses },
    }),
    async () => ({
      version,
      openShift: platform.assignsUserIds,
      notebookController: platform.notebookController,
      viewerController: platform.viewerController,
      checks: await checkCluster(client, namespace, hosts),
    }),
  );
}
