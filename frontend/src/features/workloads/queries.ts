import type { ImageOptions } from '@slipway/shared/api/images';
import { queryOptions, useMutation, useQueryClient, type QueryClient } from '@tanstack/react-query';
import type { Collection, StreamEvent } from '@slipway/shared/api/stream';
import type { Workload } from '@slipway/shared/api/workloads';
import { getItems, projectApi, request } from '../../api/request';
import type { WorkloadKind } from './kinds';

type WorkloadEvent = Extract<StreamEvent, { type: 'changed' | 'deleted' }>;

const listKey = (collection: Collection, project: string) => ['workloads', collection, project];

export const workloadsQuery = <T extends Workload>({ collection }: WorkloadKind, project: string) =>
  queryOptions({
    queryKey: listKey(collection, project),
    queryFn: () => getItems<T>(projectApi(project, collection)),
  });

export const imageOptionsQuery = ({ collection }: WorkloadKind, { project, name }: Workload) =>
  queryOptions({
    queryKey: ['catalog', project, collection, name],
    queryFn: () => request<ImageOptions>('GET', projectApi(project, collection, name, 'image')),
    gcTime: 0,
  });

function withEvent(items: Workload[], event: WorkloadEvent): Workload[] {
  if (event.type === 'deleted') return items.filter(({ name }) => name !== event.name);
  const index = items.findIndex(({ name }) => name === event.item.name);
  return index < 0 ? [...items, event.item] : items.with(index, event.item);
}

/** Events wait for a read that is under way, since its answer may be older than they are. */
export async function applyWorkloadEvent(client: QueryClient, event: WorkloadEvent): Promise<void> {
  const queryKey = listKey(event.collection, event.project);
  const query = client.getQueryCache().find({ queryKey });
  if (query?.state.fetchStatus === 'fetching') await query.promise?.catch(() => undefined);
  const outdated = query?.state.isInvalidated;
  client.setQueryData<Workload[]>(queryKey, (items) => items && withEvent(items, event));
  if (outdated) query.invalidate();
}

interface Change {
  method: 'POST' | 'PATCH' | 'DELETE';
  /** Below the collection. */
  path?: string[];
  query?: string;
  body?: unknown;
}

/** Any change to a project's workloads. It is over once the list shows it, whether or not the stream is up. */
export function useWorkloadChange({ collection }: WorkloadKind, project: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ method, path = [], query = '', body }: Change) =>
      request<Workload>(method, projectApi(project, collection, ...path) + query, body),
    onSuccess: () => client.invalidateQueries({ queryKey: listKey(collection, project), refetchType: 'all' }),
  });
}
