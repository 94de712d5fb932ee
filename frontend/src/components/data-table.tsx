import {
  FormSelect,
  FormSelectOption,
  Pagination,
  SearchInput,
  Toolbar,
  ToolbarContent,
  ToolbarItem,
} from '@patternfly/react-core';
import { Table, Tbody, Td, Th, Thead, Tr, type ThProps } from '@patternfly/react-table';
import { memo, useState, type ReactNode } from 'react';
import { NoMatches } from './no-matches';
import { PAGE_SIZE, useTableView, type Column, type Filter } from './use-table-view';

export type { Column, Filter };

interface Props<T> {
  /** In the plural, such as "workbenches". */
  what: string;
  items: T[];
  columns: Column<T>[];
  filters?: Filter<T>[];
  keyOf: (item: T) => string;
  searchIn: (item: T) => (string | null)[];
  actions?: (item: T) => ReactNode;
  /** Makes rows selectable. It gets those that are selected and match the filters, never hidden ones. */
  bulk?: { labelOf: (item: T) => string; actions: (selected: T[]) => ReactNode };
}

function AllCells<T>({ item, columns, actions }: Pick<Props<T>, 'columns' | 'actions'> & { item: T }) {
  return (
    <>
      {columns.map(({ title, cell }) => (
        <Td key={title} dataLabel={title}>
          <div>{cell(item)}</div>
        </Td>
      ))}
      {actions && (
        <Td modifier="fitContent" hasAction className="slip-actions">
          {actions(item)}
        </Td>
      )}
    </>
  );
}

/** A row's menus are costly to draw, and a tick or a key press changes none of them. */
const Cells = memo(AllCells) as typeof AllCells;

/** A table whose search, filters, order and page are kept in the URL. */
export function DataTable<T>({
  what,
  items,
  columns,
  filters = [],
  keyOf,
  searchIn,
  actions,
  bulk,
}: Props<T>) {
  const { shown, page, query, params, sortBy, update, search, clear } = useTableView({
    items,
    columns,
    filters,
    keyOf,
    searchIn,
  });
  const [ticked, setTicked] = useState(new Set<string>());
  const selected = shown.filter((item) => ticked.has(keyOf(item)));
  function tick(keys: string[], on: boolean) {
    const next = new Set(ticked);
    for (const key of keys) next[on ? 'add' : 'delete'](key);
    setTicked(next);
  }
  const sorting = (column: Column<T>, columnIndex: number): ThProps['sort'] =>
    column.sortBy && {
      columnIndex,
      sortBy,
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
              onChange={(_event, text) => search(text)}
              onClear={() => search('')}
            />
          </ToolbarItem>
          {filters.map(({ name, any, valueOf }) => (
            <ToolbarItem key={name}>
              <FormSelect
                aria-label={`Filter by ${name}`}
                value={params.get(name) ?? ''}
                onChange={(_event, value) => update({ [name]: value })}
              >
                {[...new Set(['', params.get(name) ?? '', ...items.map(valueOf)])].sort().map((value) => (
                  <FormSelectOption key={value} value={value} label={value || any} />
                ))}
              </FormSelect>
            </ToolbarItem>
          ))}
          {bulk?.actions(selected)}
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
        <NoMatches onClear={clear} />
      ) : (
        <Table aria-label={what} gridBreakPoint="grid-lg">
          <Thead>
            <Tr>
              {bulk && (
                <Th
                  screenReaderText="Select"
                  select={{
                    isSelected: selected.length === shown.length,
                    onSelect: (_event, on) => tick(shown.map(keyOf), on),
                  }}
                />
              )}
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
            {shown.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((item, rowIndex) => (
              <Tr key={keyOf(item)}>
                {bulk && (
                  <Td
                    select={{
                      rowIndex,
                      isSelected: ticked.has(keyOf(item)),
                      onSelect: (_event, on) => tick([keyOf(item)], on),
                      props: { 'aria-label': `Select ${bulk.labelOf(item)}` },
                    }}
                  />
                )}
                <Cells item={item} columns={columns} actions={actions} />
              </Tr>
            ))}
          </Tbody>
        </Table>
      )}
    </>
  );
}
