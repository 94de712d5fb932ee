import { Pagination, SearchInput, Toolbar, ToolbarContent, ToolbarItem } from '@patternfly/react-core';
import { Table, Tbody, Td, Th, Thead, Tr, type ThProps } from '@patternfly/react-table';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { NoMatches } from './no-matches';
import { matchesSearch } from './search';

export interface Column<T> {
  title: string;
  cell: (item: T) => ReactNode;
  /** Makes the column sortable. Runs of digits compare as numbers. */
  sortBy?: (item: T) => string;
  width?: ThProps['width'];
}

interface Props<T> {
  /** In the plural, such as "workbenches". */
  what: string;
  items: T[];
  columns: Column<T>[];
  keyOf: (item: T) => string;
  searchIn: (item: T) => (string | null)[];
  actions?: (item: T) => ReactNode;
}

const PAGE_SIZE = 50;
const { compare } = new Intl.Collator(undefined, { numeric: true });

/** A table whose search, order and page are kept in the URL. */
export function DataTable<T>({ what, items, columns, keyOf, searchIn, actions }: Props<T>) {
  const [params, setParams] = useSearchParams();
  // The URL changes a moment after a key is pressed, too late for the text box itself.
  const [query, setQuery] = useState(params.get('q') ?? '');
  const update = (changes: Record<string, string>) => {
    const entries = Object.entries({ ...Object.fromEntries(params), q: query, page: '', ...changes });
    setParams(
      entries.filter(([, value]) => value),
      { replace: true },
    );
  };
  const search = (q: string) => {
    setQuery(q);
    update({ q });
  };

  const index = Math.max(
    0,
    columns.findIndex(({ title }) => title.toLowerCase() === params.get('sort')),
  );
  const direction = params.get('order') === 'desc' ? 'desc' : 'asc';
  const sortBy = columns[index]?.sortBy ?? keyOf;
  const shown = items
    .filter((item) => matchesSearch(query, searchIn(item)))
    .sort(
      (a, b) =>
        (direction === 'asc' ? 1 : -1) * (compare(sortBy(a), sortBy(b)) || compare(keyOf(a), keyOf(b))),
    );
  const page = Math.max(1, Math.min(Number(params.get('page')) || 1, Math.ceil(shown.length / PAGE_SIZE)));

  const sorting = (column: Column<T>, columnIndex: number): ThProps['sort'] =>
    column.sortBy && {
      columnIndex,
      sortBy: { index, direction },
      onSort: (_event, _index, order) => update({ sort: column.title.toLowerCase(), order }),
    };

  return (
    <>
      <Toolbar>
        <ToolbarContent>
          <ToolbarItem>
            <SearchInput
              aria-label={`Search ${what}`}
              placeholder={`Search ${what}`}
              value={query}
              onChange={(_event, q) => search(q)}
              onClear={() => search('')}
            />
          </ToolbarItem>
          {shown.length > PAGE_SIZE && (
            <ToolbarItem variant="pagination" align={{ default: 'alignEnd' }}>
              <Pagination
                isCompact
                itemCount={shown.length}
                perPage={PAGE_SIZE}
                perPageOptions={[]}
                page={page}
                onSetPage={(_event, next) => update({ page: String(next) })}
              />
            </ToolbarItem>
          )}
        </ToolbarContent>
      </Toolbar>
      {shown.length === 0 ? (
        <NoMatches onClear={() => search('')} />
      ) : (
        <Table aria-label={what} gridBreakPoint="grid-lg">
          <Thead>
            <Tr>
              {columns.map((column, columnIndex) => (
                <Th
                  key={column.title}
                  modifier="nowrap"
                  width={column.width}
                  sort={sorting(column, columnIndex)}
                >
                  {column.title}
                </Th>
              ))}
              {actions && <Th screenReaderText="Actions" />}
            </Tr>
          </Thead>
          <Tbody>
            {shown.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((item) => (
              <Tr key={keyOf(item)}>
                {columns.map(({ title, cell }) => (
                  <Td key={title} dataLabel={title}>
                    <div>{cell(item)}</div>
                  </Td>
                ))}
                {actions && (
                  <Td modifier="fitContent" hasAction>
                    {actions(item)}
                  </Td>
                )}
              </Tr>
            ))}
          </Tbody>
        </Table>
      )}
    </>
  );
}
