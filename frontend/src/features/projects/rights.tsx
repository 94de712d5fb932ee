import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Rights } from '@slipway/shared/api/projects';
import { Outlet } from 'react-router';
import { api } from '../../api/client';
import { NotFound } from '../../components/not-found';
import { useProject } from './queries';

type Verb = Rights['workbenches'][number];

export const rightsQuery = (project: string) =>
  queryOptions({
    queryKey: ['projects', project, 'rights'],
    queryFn: () => api.request('GET /api/v1/projects/{project}/rights', { params: { project } }),
  });

const DOING: Record<Verb, string> = {
  list: 'see',
  get: 'open',
  create: 'add',
  patch: 'change',
  delete: 'delete',
};

/** Returns the function that says why the user may not do a thing in the project, or undefined if they may. */
export function useRefusal(project: string) {
  const { data, error } = useQuery(rightsQuery(project));
  return (of: keyof Rights, verb: Verb): string | undefined => {
    if (!data) return error?.message ?? 'Checking what you may do here…';
    if (data[of].includes(verb)) return undefined;
    const what = of === 'tensorboards' ? 'TensorBoards' : of;
    return `Your role in this project does not let you ${DOING[verb]} ${what}. Ask a project admin.`;
  };
}

/** Shows the pages below it only to those who could submit them. */
export function Requires({ of, verb }: { of: keyof Rights; verb: Verb }) {
  const project = useProject();
  const refusal = useRefusal(project.name)(of, verb);
  if (!refusal) return <Outlet context={project} />;
  return (
    <NotFound
      title="This page is not for your role"
      back={{ to: `/projects/${project.name}`, label: 'Back to the project' }}
    >
      {refusal}
    </NotFound>
  );
}
