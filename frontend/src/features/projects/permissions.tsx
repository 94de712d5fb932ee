import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Rights } from '@slipway/shared/api/projects';
import { Outlet } from 'react-router';
import { api } from '../../api/client';
import { NotFound } from '../../components/not-found';
import { useProject } from './queries';

type Verb = Rights['workbenches'][number];

export const permissionsQuery = (project: string) =>
  queryOptions({
    queryKey: ['projects', project, 'rights'],
    queryFn: () => api.request('GET /api/v1/projects/{project}/rights', { params: { project } }),
  });

const VERB_LABELS: Record<Verb, string> = {
  list: 'see',
  get: 'open',
  create: 'add',
  patch: 'change',
  delete: 'delete',
};

/** Returns the function that says why the user may not do a thing in the project, or undefined if they may. */
export function useDenialReason(project: string) {
  const { data, error } = useQuery(permissionsQuery(project));
  return (resource: keyof Rights, verb: Verb): string | undefined => {
    if (!data) return error?.message ?? 'Checking what you may do here…';
    if (data[resource].includes(verb)) return undefined;
    const noun = resource === 'tensorboards' ? 'TensorBoards' : resource;
    return `Your role in this project does not let you ${VERB_LABELS[verb]} ${noun}. Ask a project admin.`;
  };
}

/** Shows the pages below it only to those who could submit them. */
export function RequirePermission({ resource, verb }: { resource: keyof Rights; verb: Verb }) {
  const project = useProject();
  const denialReason = useDenialReason(project.name)(resource, verb);
  if (!denialReason) return <Outlet context={project} />;
  return (
    <NotFound
      title="This page is not for your role"
      back={{ to: `/projects/${project.name}`, label: 'Back to the project' }}
    >
      {denialReason}
    </NotFound>
  );
}
