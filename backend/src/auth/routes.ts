import { meSchema, signInSchema } from '@slipway/shared/api/account';
import { refusals, type Api } from '../http/api';
import { Problem } from '../http/problem';
import type { Authenticator } from './authenticator';
import type { Authorizer, Permission } from './authorizer';

interface Dependencies {
  authenticator: Authenticator;
  authorizer: Authorizer;
  adminPermission: Permission;
}

export function authRoutes(api: Api, { authenticator, authorizer, adminPermission }: Dependencies): void {
  api.get(
    '/api/v1/me',
    {
      config: { access: 'signed-in' },
      schema: { summary: 'The caller', response: { 200: meSchema, ...refusals } },
    },
    async ({ caller: { user } }) => ({
      username: user.username,
      groups: user.groups,
      admin: await authorizer.can(user, adminPermission),
    }),
  );

  api.get(
    '/auth/link',
    { config: { access: 'public' }, schema: { hide: true, querystring: signInSchema } },
    async ({ query, headers }, reply) => {
      // A workload's page must not sign its visitor in as someone else.
      const user =
        headers['sec-fetch-site'] === 'same-site' ? undefined : await authenticator.userOfToken(query.token);
      if (!user) return reply.redirect('/sign-in?failed', 303);
      return reply.header('set-cookie', await authenticator.signInCookie(user)).redirect('/', 303);
    },
  );

  api.post(
    '/auth/session',
    { config: { access: 'public' }, schema: { hide: true, body: signInSchema } },
    async ({ body }, reply) => {
      const user = await authenticator.userOfToken(body.token);
      if (!user) throw Problem.inField(422, 'token', 'The cluster does not accept this token.');
      return reply
        .header('set-cookie', await authenticator.signInCookie(user))
        .code(204)
        .send();
    },
  );

  api.delete('/auth/session', { config: { access: 'public' }, schema: { hide: true } }, (_request, reply) =>
    reply.header('set-cookie', authenticator.signOutCookie()).code(204).send(),
  );
}
