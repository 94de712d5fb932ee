import { meSchema, signInSchema, type SignInInfo } from '@slipway/shared/api/account';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Namespaces, RoleBindings, type Kind } from '../../../lib/kube/kinds';
import type { Authenticator } from '../../auth/authenticator';
import { ALL_NAMESPACES, type Authorizer, type Permission } from '../../auth/authorizer';
import { COOKIE_PREFIX, cookieHeaders, readCookie } from '../../auth/cookies';
import { publicRoute, route } from '../../auth/guard';
import { secondsFromNow, type JwtCipher } from '../../auth/jwt-cipher';
import { CALLBACK_PATH, OidcSignIn } from '../../auth/oidc';
import { sameOriginPath } from '../../auth/same-origin';
import type { Sessions } from '../../auth/sessions';
import type { SignInOptions } from '../../auth/sign-in-options';
import type { User } from '../../auth/user';
import { errorResponses, type Api } from '../../http/api';
import { Problem } from '../../http/problem';

interface Options {
  authenticator: Authenticator;
  authorizer: Authorizer;
  adminPermission: Permission;
  sessions: Sessions;
  cipher: JwtCipher;
  signIn: SignInOptions;
  publicUrl: string;
}

/** Carries the reason for a failed sign-in to the sign-in page. In a query string, anyone could forge that text. */
const FAILURE_COOKIE = `${COOKIE_PREFIX}-failure`;

export async function accountRoutes(api: Api, options: Options): Promise<void> {
  const { authenticator, authorizer, adminPermission, sessions, cipher, signIn, publicUrl } = options;
  const oidc = signIn.oidc && new OidcSignIn(signIn.oidc, cipher, publicUrl);

  async function startSession(request: FastifyRequest, reply: FastifyReply, user: User): Promise<void> {
    request.caller = { user };
    reply.header('set-cookie', await sessions.cookies(await sessions.begin(user, request.headers)));
    request.audit = { what: 'sign in' };
  }

  /**
   * Redirects to the sign-in page, because a browser that navigated here would only show a problem document as raw
   * JSON.
   */
  function errorHandler(error: Error, request: FastifyRequest, reply: FastifyReply): void {
    const refused = error instanceof Problem;
    if (!refused) request.log.error({ cause: String(error) }, 'sign-in failed');
    const cause = refused
      ? error.message
      : `The sign-in could not be checked. The server’s log has the details, under request ${request.id}.`;
    request.audit = { what: 'sign in', outcome: refused ? 'refused' : 'failed', cause };
    void reply
      .header('set-cookie', cookieHeaders(FAILURE_COOKIE, cause, secondsFromNow(60)))
      .redirect('/sign-in?failed', 303);
  }

  api.get(
    '/api/v1/me',
    route('signed-in', 'The caller', { response: { 200: meSchema, ...errorResponses } }),
    async ({ caller: { user } }) => {
      const admin = await authorizer.can(user, adminPermission);
      const creates = (kind: Kind<unknown>) =>
        authorizer.can(user, { verb: 'create', kind, namespace: ALL_NAMESPACES });
      const canCreateProjects = admin && (await creates(Namespaces)) && (await creates(RoleBindings));
      return { username: user.username, groups: user.groups, admin, canCreateProjects };
    },
  );

  api.get('/auth/methods', publicRoute({}), ({ headers }): SignInInfo => ({
    methods: signIn.methods,
    failure: readCookie(headers, FAILURE_COOKIE),
  }));

  if (signIn.methods.includes('token')) {
    api.get(
      '/auth/link',
      { ...publicRoute({ querystring: signInSchema }), errorHandler },
      async (request, reply) => {
        // A workload's page must not sign its visitor in as someone else.
        const user =
          request.headers['sec-fetch-site'] === 'same-site'
            ? undefined
            : await authenticator.userOfToken(request.query.token);
        if (!user) throw new Problem(401, 'That sign-in link is not valid here.');
        await startSession(request, reply, user);
        return reply.redirect('/', 303);
      },
    );
    api.post('/auth/session', publicRoute({ body: signInSchema }), async (request, reply) => {
      const user = await authenticator.userOfToken(request.body.token);
      if (!user) throw Problem.inField(422, 'token', 'The cluster does not accept this token.');
      await startSession(request, reply, user);
      return reply.code(204).send();
    });
  }

  if (oidc) {
    const querystring = z.object({ next: z.string().max(2000).catch('/') });
    api.get(
      '/auth/oidc/start',
      { ...publicRoute({ querystring }), errorHandler },
      async ({ query }, reply) => {
        const { location, cookies } = await oidc.begin(sameOriginPath(query.next, publicUrl));
        return reply.header('set-cookie', cookies).redirect(location);
      },
    );
    api.get(CALLBACK_PATH, { ...publicRoute({}), errorHandler }, async (request, reply) => {
      const { user, next, cookies } = await oidc.finish(request.url, request.headers);
      await startSession(request, reply.header('set-cookie', cookies), user);
      return reply.redirect(publicUrl + next, 303);
    });
  }

  api.delete('/auth/session', publicRoute({}), async (request, reply) => {
    const session = await sessions.read(request.headers);
    request.audit = { what: 'sign out' };
    if (session) request.caller = session;
    if (session) await sessions.end(session);
    return reply.header('set-cookie', sessions.clearingCookies()).code(204).send();
  });

  api.get('/auth/signed-out', publicRoute({}), async (_request, reply) =>
    reply.redirect(signIn.signOutUrl ?? (await oidc?.signOutUrl().catch(() => undefined)) ?? '/sign-in'),
  );
}
