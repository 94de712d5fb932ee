// A real OpenID Connect provider on loopback. oidc-provider's development pages load a web font from the
// internet, so this file serves its own login and logout pages.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

export const CLIENT = { client_id: 'slipway', client_secret: 'a-secret-for-tests-only' };

/**
 * Accepts any login. Each user is in the group `ml`, and has a verified email unless the login is
 * `unverified`.
 */
export async function startProvider(origin, callbackPath) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [
      { ...CLIENT, redirect_uris: [origin + callbackPath], post_logout_redirect_uris: [`${origin}/sign-in`] },
    ],
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['groups'] },
    conformIdTokenClaims: false,
    findAccount: (_context, accountId) => ({
      accountId,
      claims: () => ({
        sub: accountId,
        email: `${accountId}@example.test`,
        email_verified: accountId !== 'unverified',
        groups: ['ml'],
      }),
    }),
    renderError: (context, out) => (context.body = JSON.stringify(out)),
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: {
        logoutSource: (context, form) =>
          (context.body = `<!doctype html>${form}<button form="op.logoutForm" name="logout" value="yes">End the session</button>`),
      },
    },
  });

  async function interact(request, response) {
    if (request.method === 'GET') {
      response.setHeader('content-type', 'text/html');
      return response.end(
        '<!doctype html><form method="post"><input name="login" aria-label="Login"><button>Log in</button><button name="deny">Deny</button></form>',
      );
    }
    const form = new URLSearchParams(await text(request));
    if (form.has('deny')) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = form.get('login');
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  const serve = provider.callback();
  server.on('request', (request, response) =>
    (request.url.startsWith('/interaction/') ? interact : serve)(request, response),
  );
  return { issuer, stop: () => server.close().closeAllConnections() };
}

export async function logIn(page, login) {
  await page.getByLabel('Login').fill(login);
  await page.getByRole('button', { name: 'Log in' }).click();
}
