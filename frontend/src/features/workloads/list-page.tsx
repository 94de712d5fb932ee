import { EmptyState, EmptyStateBody, EmptyStateFooter, PageSection } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Workload } from '@slipway/shared/api/workloads';
import type { ComponentType, ReactNode } from 'react';
import type { Column } from '../../components/data-table';
import { DisabledTooltip } from '../../components/disabled-tooltip';
import { LinkButton } from '../../components/link-button';
import { QueryBoundary } from '../../components/query-boundary';
import { PageHeader } from '../../components/page-header';
import { useProject } from '../projects/queries';
import { useDenialReason } from '../projects/permissions';
import { createPath, type WorkloadKind } from './kinds';
import { workloadsQuery } from './queries';
import { WorkloadTable } from './workload-table';

interface Props<T extends Workload> {
  kind: WorkloadKind<T>;
  description: string;
  empty: { icon: ComponentType; text: string };
  columns: Column<T>[];
  actions: (workload: T) => ReactNode;
}

const byOwner = { name: 'owner', allLabel: 'Any owner', getValue: ({ owner }: Workload) => owner ?? '' };

export function WorkloadListPage<T extends Workload>({
  kind,
  description,
  empty,
  columns,
  actions,
}: Props<T>) {
  const project = useProject();
  const query = useQuery(workloadsQuery(kind, project.name));
  const denialReason = useDenialReason(project.name);
  const createDenied = denialReason(kind.collection, 'create');
  const createButton = (
    <DisabledTooltip reason={createDenied}>
      <LinkButton to={createPath(kind, project.name)} isAriaDisabled={!!createDenied}>
        Create {kind.noun}
      </LinkButton>
    </DisabledTooltip>
  );
  return (
    <>
      <PageHeader
        title={kind.title}
        description={description}
        actions={!!query.data?.length && createButton}
      />
      <PageSection>
        <QueryBoundary query={query} label={kind.plural}>
          {(items) =>
            items.length > 0 ? (
              <WorkloadTable
                kind={kind}
                items={items}
                columns={columns}
                filter={byOwner}
                actions={actions}
                denialReasons={{
                  Stop: denialReason(kind.collection, 'patch'),
                  Delete: denialReason(kind.collection, 'delete'),
                }}
              />
            ) : (
              <EmptyState
                variant="lg"
                icon={empty.icon}
                headingLevel="h2"
                titleText={`No ${kind.plural} in ${project.displayName} yet`}
              >
                <EmptyStateBody>{empty.text}</EmptyStateBody>
                <EmptyStateFooter>{createButton}</EmptyStateFooter>
              </EmptyState>
            )
          }
        </QueryBoundary>
      </PageSection>
    </>
  );
}
