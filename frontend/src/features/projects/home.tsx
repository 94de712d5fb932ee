import { EmptyState, EmptyStateBody, PageSection } from '@patternfly/react-core';
import { FolderOpenIcon } from '@patternfly/react-icons';
import { useQuery } from '@tanstack/react-query';
import { Navigate } from 'react-router';
import { Loaded } from '../../components/loaded';
import { projectsQuery, useCurrentProject } from './queries';

export function Home() {
  const projects = useQuery(projectsQuery);
  const current = useCurrentProject();
  if (current) return <Navigate to={`/projects/${current.name}/workbenches`} replace />;
  return (
    <PageSection>
      <Loaded query={projects} what="your projects">
        {() => (
          <EmptyState icon={FolderOpenIcon} headingLevel="h1" titleText="You are not in a project yet">
            <EmptyStateBody>
              Workbenches and TensorBoards live in projects. Ask an admin to add you to one.
            </EmptyStateBody>
          </EmptyState>
        )}
      </Loaded>
    </PageSection>
  );
}
