import type { Workload } from '@slipway/shared/api/workloads';
import type { ReactNode } from 'react';
import { DataTable, type Column, type Filter } from '../../components/data-table';
import { BulkActions, type DenialReasons } from './bulk-actions';
import { searchableText } from './columns';
import type { WorkloadKind } from './kinds';

interface Props<T> {
  kind: WorkloadKind;
  items: T[];
  columns: Column<T>[];
  /** A second filter, shown after the state filter. */
  filter: Filter<T>;
  actions: (workload: T) => ReactNode;
  denialReasons?: DenialReasons;
}

export function WorkloadTable<T extends Workload>({ kind, filter, denialReasons = {}, ...props }: Props<T>) {
  const bulk = {
    getLabel: ({ displayName }: T) => displayName,
    actions: (selected: T[]) => <BulkActions kind={kind} selected={selected} denialReasons={denialReasons} />,
  };
  const filters: Filter<T>[] = [
    { name: 'state', allLabel: 'Any state', getValue: ({ state }) => state },
    filter,
  ];
  return (
    <DataTable
      {...props}
      label={kind.plural}
      getKey={({ project, name }) => `${project}/${name}`}
      getSearchTexts={searchableText}
      filters={filters}
      bulk={denialReasons.Stop && denialReasons.Delete ? undefined : bulk}
    />
  );
}
