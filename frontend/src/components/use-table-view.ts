import type { ThProps } from '@patternfly/react-table';
import { useDeferredValue, useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { withCurrentLabels } from './renamed-params';
import { matchesSearch } from './search';

export interface Column<T> {
  title: string;
  cell: (item: T) => ReactNode;
  /** Makes the column sortable. Runs of digits compare as numbers. */
  sortBy?: (item: T) => string;
  width?: ThProps['width'];
}

export interface Filter<T> {
  /** The filter's query parameter in the URL. */
  name: string;
  /** The label of the option that shows all rows, such as "Any state". */
  allLabel: string;
  getValue: (item: T) => string;
}

export const PAGE_SIZE = 50;
const { compare } = new Intl.Collator(undefined, { numeric: true });

interface TableViewOptions<T> {
  items: T[];
  columns: Column<T>[];
  filters: Filter<T>[];
  getKey: (item: T) => string;
  getSearchTexts: (item: T) => (string | null)[];
}

/**
 * Searches, filters and sorts the items as the URL's query parameters say, and returns functions to change
 * them.
 */
export function useTableView<T>({ items, columns, filters, getKey, getSearchTexts }: TableViewOptions<T>) {
  const [urlParams, setParams] = useSearchParams();
  const params = withCurrentLabels(urlParams);
  // The router updates the URL asynchronously, which is too late for a controlled input.
  const [query, setQuery] = useState(params.get('q') ?? '');
  // Deferred, so that filtering a long list does not delay typing.
  const deferredQuery = useDeferredValue(query);
  const update = (changes: Record<string, string>) => {
    const entries = Object.entries({ ...Object.fromEntries(params), q: query, page: '', ...changes });
    setParams(
      entries.filter(([, value]) => value),
      { replace: true },
    );
  };
  const search = (q: string, more = {}) => {
    setQuery(q);
    update({ q, ...more });
  };

  const index = Math.max(
    0,
    columns.findIndex(({ title }) => title.toLowerCase() === params.get('sort')),
  );
  const direction: 'asc' | 'desc' = params.get('order') === 'desc' ? 'desc' : 'asc';
  const key = columns[index]?.sortBy ?? getKey;
  const rows = items
    .filter(
      (item) =>
        matchesSearch(deferredQuery, getSearchTexts(item)) &&
        filters.every(({ name, getValue }) => [null, getValue(item)].includes(params.get(name))),
    )
    .sort(
      (a, b) => (direction === 'asc' ? 1 : -1) * (compare(key(a), key(b)) || compare(getKey(a), getKey(b))),
    );
  const page = Math.max(1, Math.min(Number(params.get('page')) || 1, Math.ceil(rows.length / PAGE_SIZE)));
  const clear = () => search('', Object.fromEntries(filters.map(({ name }) => [name, ''])));
  return { rows, page, query, params, sortBy: { index, direction }, update, search, clear };
}
