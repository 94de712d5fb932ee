import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Project } from '@slipway/shared/api/projects';
import { useMatch, useOutletContext } from 'react-router';
import { api } from '../../api/client';

export const LAST_PROJECT_KEY = 'slipway.project';

// The stream tells of new bindings, but not of a role that gains a right, so coming back to the tab asks again.
export const projectsQuery = queryOptions({
  queryKey: ['projects'],
  queryFn: async () => (await api.request('GET /api/v1/projects')).items,
  staleTime: 10_000,
});

/** For a page that has nothing to show without the project, or without any: it asks again until access comes. */
export const usePollForProject = (name?: string) =>
  useQuery({
    ...projectsQuery,
    refetchInterval: ({ state: { data } }) =>
      data && !data.some((project) => name === undefined || project.name === name) ? 3000 : false,
  });

/** The project in the URL, else the last one visited, else the first. */
export function useCurrentProject(): Project | undefined {
  const projects = useQuery(projectsQuery).data ?? [];
  const wanted = useMatch('/projects/:project/*')?.params.project ?? localStorage.getItem(LAST_PROJECT_KEY);
  return projects.find(({ name }) => name === wanted) ?? projects[0];
}

/** For pages under `/projects/:project`. */
export const useProject = () => useOutletContext<Project>();
