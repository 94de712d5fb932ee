import type { Workload } from '@slipway/shared/api/workloads';
import type { ReactNode } from 'react';
import { DataTable, type Column, type Filter } from '../../components/data-table';
import { BulkActions, type Refusals } from './bulk-actions';
import { searchableText } from './columns';
import type { WorkloadKind } from './kinds';

interface Props<T> {
  kind: WorkloadKind;
  items: T[];
  columns: Column<T>[];
  /** Beside the one for state. */
  filter: Filter<T>;
  actions: (workload: T) => ReactNode;
  refusals?: Refusals;
}

export function WorkloadTable<T extends Workload>({ kind, filter, refusals = {}, ...props }: Props<T>) {
  const bulk = {
    labelOf: ({ displayName }: T) => displayName,
    actions: (selected: T[]) => <BulkActions kind={kind} selected={selected} refusals={refusals} />,
  };
  const filters: Filter<T>[] = [{ name: 'state', any: 'Any state', valueOf: ({ state }) => state }, filter];
  return (
    <DataTable
      {...props}
      what={kind.plural}
      keyOf={({ project, name }) => `${project}/${name}`}
      searchIn={searchableText}
      filters={filters}
      bulk={refusals.Stop && refusals.Delete ? undefined : bulk}
    />
  );
}
