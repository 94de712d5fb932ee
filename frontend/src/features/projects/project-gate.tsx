import { useEffect } from 'react';
import { Outlet, useParams } from 'react-router';
import { Loaded } from '../../components/loaded';
import { NotFound } from '../../components/not-found';
import { LAST_PROJECT, useProjectsUntil } from './queries';

/** Shows a project's pages only to its members. */
export function ProjectGate() {
  const { project: name } = useParams();
  const projects = useProjectsUntil(name);
  const project = projects.data?.find((candidate) => candidate.name === name);
  useEffect(() => {
    if (project) localStorage.setItem(LAST_PROJECT, project.name);
  }, [project]);

  return (
    <Loaded query={projects} what="your projects">
      {() =>
        project ? (
          <Outlet key={project.name} context={project} />
        ) : (
          <NotFound title="Project not found">
            There is no project “{name}”, or you are not a member of it.
          </NotFound>
        )
      }
    </Loaded>
  );
}
