import fastifyStatic from '@fastify/static';
import { publicRoute } from './auth/guard';
import type { Api } from './http/api';
import { Problem } from './http/problem';

/** Serves the built single-page app. Every path that is not a file or the API is one of its deep links. */
export async function webUiRoutes(
  api: Api,
  { root, publicUrl }: { root: string; publicUrl: string },
): Promise<void> {
  await api.register(fastifyStatic, { root, serve: false, preCompressed: true });
  const options = publicRoute({});

  api.get<{ Params: { '*': string } }>('/assets/*', options, ({ params }, reply) =>
    reply.removeHeader('cache-control').sendFile(`assets/${params['*']}`, { immutable: true, maxAge: '1y' }),
  );
  api.get('/logo.svg', options, (_request, reply) => reply.sendFile('logo.svg'));
  api.get('/*', options, ({ url, host, headers }, reply) => {
    if (/^\/(api|auth)\//.test(url)) throw new Problem(404, 'There is no such route.');
    // Cookies and the origin check hold for one host name only.
    if (headers['sec-fetch-dest'] === 'document' && host !== new URL(publicUrl).host)
      return reply.redirect(publicUrl + url);
    return reply.sendFile('index.html', { cacheControl: false });
  });
}
