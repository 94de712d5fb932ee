import { EmptyState, EmptyStateBody, EmptyStateFooter, PageSection } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Workload } from '@slipway/shared/api/workloads';
import type { ComponentType, ReactNode } from 'react';
import { DataTable, type Column } from '../../components/data-table';
import { Explained } from '../../components/explained';
import { LinkButton } from '../../components/link-button';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page-header';
import { readOnlyReason, useProject } from '../projects/queries';
import { searchableText } from './columns';
import { createPath, type WorkloadKind } from './kinds';
import { workloadsQuery } from './queries';

interface Props<T> {
  kind: WorkloadKind;
  description: string;
  empty: { icon: ComponentType; text: string };
  columns: Column<T>[];
  actions: (workload: T) => ReactNode;
}

export function WorkloadListPage<T extends Workload>({
  kind,
  description,
  empty,
  columns,
  actions,
}: Props<T>) {
  const project = useProject();
  const query = useQuery(workloadsQuery<T>(kind, project.name));
  const readOnly = readOnlyReason(project);
  const create = (
    <Explained reason={readOnly}>
      <LinkButton to={createPath(kind, project.name)} isAriaDisabled={!!readOnly}>
        Create {kind.noun}
      </LinkButton>
    </Explained>
  );
  return (
    <>
      <PageHeader title={kind.title} description={description} actions={!!query.data?.length && create} />
      <PageSection>
        <Loaded query={query} what={kind.plural}>
          {(items) =>
            items.length > 0 ? (
              <DataTable
                what={kind.plural}
                items={items}
                columns={columns}
                keyOf={({ name }) => name}
                searchIn={searchableText}
                actions={actions}
              />
            ) : (
              <EmptyState
                variant="lg"
                icon={empty.icon}
                headingLevel="h2"
                titleText={`No ${kind.plural} in ${project.displayName} yet`}
              >
                <EmptyStateBody>{empty.text}</EmptyStateBody>
                <EmptyStateFooter>{create}</EmptyStateFooter>
              </EmptyState>
            )
          }
        </Loaded>
      </PageSection>
    </>
  );
}
