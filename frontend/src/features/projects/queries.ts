import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Project } from '@slipway/shared/api/projects';
import { useMatch, useOutletContext } from 'react-router';
import { getItems } from '../../api/request';

export const LAST_PROJECT = 'slipway.project';

// A role can be granted without any event that this user may see, so coming back to the tab asks again.
export const projectsQuery = queryOptions({
  queryKey: ['projects'],
  queryFn: () => getItems<Project>('/api/v1/projects'),
  staleTime: 10_000,
});

/** For a page that has nothing to show without the project, or without any: it asks again until access comes. */
export const useProjectsUntil = (name?: string) =>
  useQuery({
    ...projectsQuery,
    refetchInterval: ({ state: { data } }) =>
      data && !data.some((project) => name === undefined || project.name === name) ? 3000 : false,
  });

/** The project in the URL, else the last one visited, else the first. */
export function useCurrentProject(): Project | undefined {
  const projects = useQuery(projectsQuery).data ?? [];
  const wanted = useMatch('/projects/:project/*')?.params.project ?? localStorage.getItem(LAST_PROJECT);
  return projects.find(({ name }) => name === wanted) ?? projects[0];
}

/** For pages under `/projects/:project`. */
export const useProject = () => useOutletContext<Project>();

/** Why the user may not change things in the project; undefined if they may. */
export const useReadOnlyReason = (project: string) =>
  useQuery(projectsQuery).data?.find(({ name }) => name === project)?.canEdit
    ? undefined
    : 'You can view this project, but not change it.';
