import { listOf } from '@slipway/shared/api/list';
import { projectSchema, type Project } from '@slipway/shared/api/projects';
import type { Authorizer, Verb } from '../auth/authorizer';
import { refusals, type Api } from '../http/api';
import type { Kind } from '../kube/kinds';
import type { KubeObject } from '../kube/objects';
import type { Store } from '../kube/store';
import { DISPLAY_NAME } from './projects';

/** A member of a project is whoever may list `content` in it. */
export function projectRoutes(
  api: Api,
  projects: Store<KubeObject>,
  authorizer: Authorizer,
  content: Kind<unknown>,
): void {
  api.get(
    '/api/v1/projects',
    {
      config: { access: 'signed-in' },
      schema: { summary: 'The caller’s projects', response: { 200: listOf(projectSchema), ...refusals } },
    },
    async ({ caller }) => {
      const mine = await Promise.all(
        projects.all().map(async ({ metadata: { name, annotations } }): Promise<Project[]> => {
          const can = (verb: Verb) => authorizer.can(caller.user, { verb, kind: content, namespace: name });
          return (await can('list'))
            ? [{ name, displayName: annotations?.[DISPLAY_NAME] || name, canEdit: await can('create') }]
            : [];
        }),
      );
      return { items: mine.flat().sort((a, b) => a.displayName.localeCompare(b.displayName)) };
    },
  );
}
