import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Outlet, useParams } from 'react-router';
import { Loaded } from '../../components/loaded';
import { NotFound } from '../../components/not-found';
import { LAST_PROJECT, useProjectsUntil } from './queries';
import { rightsQuery } from './rights';

/** Shows a project's pages only to its members. */
export function ProjectGate() {
  const { project: name = '' } = useParams();
  const projects = useProjectsUntil(name);
  const project = projects.data?.find((candidate) => candidate.name === name);
  const rights = useQuery({ ...rightsQuery(name), enabled: !projects.data || !!project });
  useEffect(() => {
    if (project) localStorage.setItem(LAST_PROJECT, project.name);
  }, [project]);

  return (
    <Loaded query={projects} what="your projects">
      {() =>
        project ? (
          <Loaded query={rights} what="the project">
            {() => <Outlet key={project.name} context={project} />}
          </Loaded>
        ) : (
          <NotFound title="Project not found">
            There is no project “{name}”, or you are not a member of it.
          </NotFound>
        )
      }
    </Loaded>
  );
}
