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

/**
 * Returns a function that gives the reason why the user may not use a verb on a resource, or undefined if
 * they may.
 */
export function useDenialReason(project: string) {
  const { data, error } = useQuery(permissionsQuery(project));
  return (resource: keyof Rights, verb: Verb): string | undefined => {
    if (!data) return error?.message ?? 'Checking your permissions…';
    if (data[resource].includes(verb)) return undefined;
    const noun = resource === 'tensorboards' ? 'TensorBoards' : resource;
    return `Your role in this project does not let you ${VERB_LABELS[verb]} ${noun}. Ask a project admin.`;
  };
}

/** Renders its child routes only for users who have the permission. */
export function RequirePermission({ resource, verb }: { resource: keyof Rights; verb: Verb }) {
  const project = useProject();
  const denialReason = useDenialReason(project.name)(resource, verb);
  if (!denialReason) return <Outlet context={project} />;
  return (
    <NotFound
      title="Your role does not allow this"
      back={{ to: `/projects/${project.name}`, label: 'Back to the project' }}
    >
      {denialReason}
    </NotFound>
  );
}
