import { EmptyState, EmptyStateBody, EmptyStateFooter, PageSection } from '@patternfly/react-core';
import { useQuery } from '@tanstack/react-query';
import type { Workload } from '@slipway/shared/api/workloads';
import type { ComponentType, ReactNode } from 'react';
import type { Column } from '../../components/data-table';
import { Explained } from '../../components/explained';
import { LinkButton } from '../../components/link-button';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page-header';
import { useProject } from '../projects/queries';
import { useRefusal } from '../projects/rights';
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

const byOwner = { name: 'owner', any: 'Any owner', valueOf: ({ owner }: Workload) => owner ?? '' };

export function WorkloadListPage<T extends Workload>({
  kind,
  description,
  empty,
  columns,
  actions,
}: Props<T>) {
  const project = useProject();
  const query = useQuery(workloadsQuery(kind, project.name));
  const refusal = useRefusal(project.name);
  const readOnly = refusal(kind.collection, 'create');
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
              <WorkloadTable
                kind={kind}
                items={items}
                columns={columns}
                filter={byOwner}
                actions={actions}
                refusals={{
                  Stop: refusal(kind.collection, 'patch'),
                  Delete: refusal(kind.collection, 'delete'),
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
                <EmptyStateFooter>{create}</EmptyStateFooter>
              </EmptyState>
            )
          }
        </Loaded>
      </PageSection>
    </>
  );
}
