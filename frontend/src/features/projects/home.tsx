import { EmptyState, EmptyStateBody, PageSection } from '@patternfly/react-core';
import { FolderOpenIcon } from '@patternfly/react-icons';
import { Navigate } from 'react-router';
import { Loaded } from '../../components/loaded';
import { useCurrentProject, useProjectsUntil } from './queries';

export function Home() {
  const projects = useProjectsUntil();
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
