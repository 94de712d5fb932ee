import type { Logger } from 'pino';
import { z } from 'zod';
import { KEYS } from '../../domain/keys/keys';
import { Notebooks, type Notebook } from '../../domain/workbenches/notebook';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import type { KubeClient } from '../../lib/kube/client';
import { conditionOf, refOf } from '../../lib/kube/objects';
import { ignoreStatus } from '../../lib/kube/transport';
import { WorkQueue } from '../../lib/kube/work-queue';
import { fetchFromPod } from '../fetch-from-pod';

/** Some images turn Jupyter's token off. This calls each Pod once without the token, and marks those that answer. */
export function checkTokens(client: KubeClient, stores: WorkloadStores<Notebook>, log: Logger): WorkQueue {
  const checkedPods = new Map<string, { uid: string; ignoresToken: boolean }>();
  const queue = new WorkQueue(async (key) => {
    const notebook = stores.resources.get(refOf(key));
    const pod = notebook && stores.podOf(notebook);
    const { uid = '' } = pod?.metadata ?? {};
    if (!notebook || conditionOf(pod, 'Ready')?.status !== 'True') return void checkedPods.delete(key);
    const checked = checkedPods.get(key);
    const ignoresToken =
      checked?.uid === uid
        ? checked.ignoresToken
        : !!(await fetchFromPod(
            { stores },
            notebook,
            '/api/kernels?no_track_activity=1',
            z.array(z.unknown()),
          ));
    checkedPods.set(key, { uid, ignoresToken });
    // An editor could remove the annotation, so it is written again whenever it is missing.
    if (ignoresToken && notebook.metadata.annotations?.[KEYS.ignoresToken] !== uid)
      await client
        .patch(Notebooks, notebook.metadata, { metadata: { annotations: { [KEYS.ignoresToken]: uid } } })
        .catch(ignoreStatus(404));
    return undefined;
  }, log);
  stores.onChange((key) => queue.add(key));
  return queue;
}
