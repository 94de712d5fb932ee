import type { QueryClient } from '@tanstack/react-query';

/**
 * Invalidates the matching queries, which refetches the active ones. React Query does not restart an initial
 * fetch that is in flight, although its response may predate the change, so this waits for such a fetch to
 * finish.
 */
export function invalidate(client: QueryClient, queryKey: unknown[] = []): void {
  for (const query of client.getQueryCache().findAll({ queryKey })) {
    const initialFetch = query.state.data === undefined ? query.promise : undefined;
    const invalidateQuery = () => client.invalidateQueries({ queryKey: query.queryKey, exact: true });
    void Promise.resolve(initialFetch).then(invalidateQuery, invalidateQuery);
  }
}
