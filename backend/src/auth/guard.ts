import type { Api } from '../http/api';
import { Problem } from '../http/problem';
import type { Kind } from '../kube/kinds';
import type { KubeObject } from '../kube/objects';
import type { Store } from '../kube/store';
import type { Authenticator, Caller } from './authenticator';
import type { Authorizer, Permission, Verb } from './authorizer';
import { isForeign } from './same-origin';

/** What a route demands: nothing, a caller, an admin of Slipway, or a right in the project that its path names. */
type Access = 'public' | 'signed-in' | 'admin' | { verb: Verb; kind: Kind<unknown> };

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** Set on every route that is not public. */
    caller: Caller;
  }
}

interface Dependencies {
  authenticator: Authenticator;
  authorizer: Authorizer;
  projects: Store<KubeObject>;
  adminPermission: Permission;
  publicUrl: string;
}

/** Checks each request against its route's `config.access`. A route without one stops the server from starting. */
export function guardRoutes(
  api: Api,
  { authenticator, authorizer, projects, adminPermission, publicUrl }: Dependencies,
): void {
  api.decorateRequest('caller');

  api.addHook('onRoute', ({ url, config }) => {
    if (!config?.access) throw new Error(`The route ${url} does not say who may call it.`);
  });

  api.addHook('onRequest', async (request) => {
    if (isForeign(request.method, request.headers, publicUrl))
      throw new Problem(403, `Only pages of ${publicUrl} may call this API from a browser.`);
    const { access = 'signed-in' } = request.routeOptions.config;
    if (access === 'public') return;

    const caller = await authenticator.identify(request.headers);
    if (!caller)
      throw new Problem(401, 'Sign in, or send a valid Kubernetes token as “Authorization: Bearer”.');
    request.caller = caller;
    if (access === 'signed-in') return;
    if (access === 'admin') return authorizer.require(caller.user, adminPermission);

    // The right comes first, so that outsiders cannot tell which projects exist.
    const { project, name } = request.params as { project: string; name?: string };
    await authorizer.require(caller.user, { ...access, namespace: project, name });
    if (!projects.get({ name: project })) throw new Problem(404, `There is no project named “${project}”.`);
  });
}
