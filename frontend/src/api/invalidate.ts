import type { QueryClient } from '@tanstack/react-query';

/**
 * Marks queries as out of date, and reads again those on show. A first read that is under way would swallow that,
 * though its answer may be older than the news, so it is left to finish first.
 */
export function invalidate(client: QueryClient, queryKey: unknown[] = []): void {
  for (const query of client.getQueryCache().findAll({ queryKey })) {
    const initialFetch = query.state.data === undefined ? query.promise : undefined;
    const invalidateQuery = () => client.invalidateQueries({ queryKey: query.queryKey, exact: true });
    void Promise.resolve(initialFetch).then(invalidateQuery, invalidateQuery);
  }
}
