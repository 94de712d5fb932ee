// Polls each running Jupyter for its last activity, records it, and stops workbenches that are past their idle limit.
import type { Logger } from 'pino';
import { z } from 'zod';
import { KEYS } from '../../domain/keys/keys';
import { projectChanges } from '../../domain/projects/projects';
import type { Cluster } from '../../domain/watch-cluster';
import { jupyterCredentials } from '../../domain/workbenches/jupyter-token';
import { Notebooks, type Notebook } from '../../domain/workbenches/notebook';
import {
  idleCause,
  idleDeadline,
  lastActiveTime,
  recordingIntervalMs,
  reportsActivity,
} from '../../domain/workloads/idle';
import type { WorkloadStores } from '../../domain/workloads/workload-stores';
import { namespaceOf, refOf } from '../../lib/kube/objects';
import { WorkQueue } from '../../lib/kube/work-queue';
import { fetchFromPod } from '../fetch-from-pod';
import { stopWorkload } from '../stop-workload';

const time = z.string().transform(Date.parse).pipe(z.number());
/**
 * `/api/status` covers kernel messages and file access. A cell with no output shows only in `/api/kernels`, and
 * terminal output with no tab open only in `/api/terminals`.
 */
const activitySchema = z.object({ last_activity: time });
const kernelsSchema = z.array(z.object({ execution_state: z.string() }));
/** "starting" is not busy, because a kernel stays in that state until a client connects to it. */
const NOT_BUSY_STATES = ['idle', 'starting', 'dead'];

export function stopIdleWorkbenches(
  { client, settings, projects, timings }: Cluster,
  stores: WorkloadStores<Notebook>,
  log: Logger,
): WorkQueue {
  const backend = { stores, credentials: jupyterCredentials(client) };
  const polledAt = new Map<string, number>();

  /**
   * Returns the current time if Jupyter is busy or gives no usable answer, so that such a workbench is never stopped.
   */
  async function fetchLastActivity(notebook: Notebook): Promise<number> {
    const fetchApi = <T>(route: string, schema: z.ZodType<T>, ifAbsent?: T) =>
      fetchFromPod(backend, notebook, `/api/${route}?no_track_activity=1`, schema, ifAbsent);
    const [status, kernels, terminals] = await Promise.all([
      fetchApi('status', activitySchema),
      fetchApi('kernels', kernelsSchema),
      fetchApi('terminals', z.array(activitySchema), []),
    ]);
    if (
      !status ||
      !terminals ||
      !kernels?.every(({ execution_state }) => NOT_BUSY_STATES.includes(execution_state))
    )
      return Date.now();
    return Math.min(
      Date.now(),
      [status, ...terminals].reduce((latest, { last_activity }) => Math.max(latest, last_activity), 0),
    );
  }

  const queue = new WorkQueue(
    async (key) => {
      const notebook = stores.resources.get(refOf(key));
      const pod = notebook && stores.podOf(notebook);
      const recorded = notebook && lastActiveTime(notebook, pod, Date.now());
      if (
        !notebook ||
        recorded === undefined ||
        !projects.has({ name: namespaceOf(notebook) }) ||
        !reportsActivity(pod)
      )
        return void polledAt.delete(key);
      const limit = stores.kind.idleLimitMs(notebook, settings.current, pod);
      // Recording the activity triggers another reconcile, which must wait for the interval and not poll again at once.
      const interval = recordingIntervalMs(limit || Infinity);
      const deadline =
        idleDeadline(stores.kind, notebook, pod, { settings, timings, now: Date.now() }) ?? Infinity;
      const wait = Math.min((polledAt.get(key) ?? (limit ? 0 : recorded)) + interval, deadline) - Date.now();
      if (wait > 0) return wait;

      const active = await fetchLastActivity(notebook);
      if (active > recorded) {
        await stores.resources.waitForCache(
          await client.patch(Notebooks, notebook.metadata, {
            metadata: { annotations: { [KEYS.lastActivity]: new Date(active).toISOString() } },
          }),
        );
      } else if (deadline <= Date.now()) await stopWorkload(client, stores, notebook, idleCause(limit), log);
      polledAt.set(key, Date.now());
      return 0;
    },
    log,
    32,
  );

  stores.onChange((key) => queue.add(key), [settings, projectChanges(projects)]);
  return queue;
}
