import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyServerFactory } from 'fastify';
import { jsonSchemaTransform, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { Viewers } from '../domain/tensorboards/viewer';
import { Notebooks } from '../domain/workbenches/notebook';
import { authRoutes } from './api/account/routes';
import { digestRoutes } from './api/admin-images/digest-routes';
import { adminImageRoutes } from './api/admin-images/routes';
import { projectAdminRoutes } from './api/admin-projects/routes';
import { catalogRoutes } from './api/images/routes';
import { memberRoutes } from './api/members/routes';
import { projectRoutes } from './api/projects/routes';
import { settingsRoutes } from './api/settings/routes';
import { streamRoutes } from './api/stream/routes';
import { systemRoutes } from './api/system/routes';
import { tensorboardRoutes } from './api/tensorboards/routes';
import { overviewRoutes } from './api/usage/routes';
import { storageRoutes } from './api/volumes/routes';
import { workbenchRoutes } from './api/workbenches/routes';
import { inspectionRoutes } from './api/workloads/inspection-routes';
import { auditRequests } from './auth/audit-requests';
import { guardRoutes, publicRoute } from './auth/guard';
import type { Api } from './http/api';
import { handleError, validateWithZod } from './http/error-handler';
import { LIMITS } from './http/limits';
import { Problem } from './http/problem';
import { measureRequests } from './metrics';
import type { Services } from './services';
import { serveWebUi } from './web-ui';

/** One port serves both: the `Host` header tells a workload's origin from the dashboard's. */
const splitByHost =
  ({ addresses, gateway }: Services): FastifyServerFactory =>
  (dashboard) =>
    // No limit on a whole request, since an upload to a workbench may take hours.
    createServer(
      { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 75_000, keepAlive: true },
      (request, response) => {
        const label = addresses.labelOf(request.headers.host);
        if (label) void gateway.request(label, request, response);
        else dashboard(request, response);
      },
    ).on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      const label = addresses.labelOf(request.headers.host);
      if (label) void gateway.upgrade(label, request, socket, head);
      else socket.end('HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n');
    });

function acceptJsonOnly(api: Api): void {
  const parse = api.getDefaultJsonParser('error', 'error');
  api.removeAllContentTypeParsers();
  api.addContentTypeParser<string>(
    ['application/json', 'application/merge-patch+json'],
    { parseAs: 'string' },
    (request, text, done) => {
      // Clients often send the header on a start or a delete, which has no body.
      if (text === '') done(null, undefined);
      else void parse(request, text, done);
    },
  );
}

/** The caches must be filled before the app listens. */
export async function buildApp(services: Services): Promise<Api> {
  const { authenticator, cache, catalog } = services;
  const loggerInstance: FastifyBaseLogger = services.log;
  const api = Fastify({
    loggerInstance,
    // A sign-in link has a token in its URL.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: LIMITS.bodyBytes,
    routerOptions: { maxParamLength: 253 },
    forceCloseConnections: 'idle',
    return503OnClosing: false,
    serverFactory: splitByHost(services),
    frameworkErrors: (error, request, reply) => void handleError(error, request, reply),
  }).withTypeProvider<ZodTypeProvider>();

  api.setValidatorCompiler(validateWithZod);
  // Response schemas type the handlers and describe the API. Checking them again on each request would be slow.
  api.setSerializerCompiler(() => (data) => JSON.stringify(data));
  api.setErrorHandler(handleError);
  api.setNotFoundHandler(() => {
    throw new Problem(404, 'There is no such route.');
  });
  acceptJsonOnly(api);

  await api.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: services.publicUrl.startsWith('https:') && { includeSubDomains: false },
  });
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Slipway', version: services.version },
      components: {
        securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'A Kubernetes token.' } },
      },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
  });
  api.addHook('onRequest', (_request, reply, done) => {
    reply.header('cache-control', 'no-store');
    done();
  });
  measureRequests(services.registry, api, ({ headers }) => !!services.addresses.labelOf(headers.host));
  api.addHook('preClose', (done) => {
    services.gateway.closeSockets();
    done();
  });
  auditRequests(api, services.audit);
  await guardRoutes(api, services);

  const open = publicRoute({});
  api.get('/healthz', open, () => ({ status: 'ok' }));
  // Stale caches do not make a replica unready: the gateway still serves running work from them.
  api.get('/readyz', open, () => ({ status: 'ok', stale: cache.stale }));
  api.get('/api/v1/openapi.json', open, () => api.swagger());

  authRoutes(api, services);
  services.handOff.route(api, authenticator);
  projectRoutes(api, services, { workbenches: Notebooks, tensorboards: Viewers });
  memberRoutes(api, services.members);
  projectAdminRoutes(api, services.projectAdmin);
  overviewRoutes(
    api,
    [services.workbenches.workloadService, services.tensorboards.workloadService],
    services,
  );
  catalogRoutes(api, catalog, Notebooks);
  workbenchRoutes(api, services);
  tensorboardRoutes(api, services.tensorboards, catalog);
  for (const { workloadService } of [services.workbenches, services.tensorboards])
    inspectionRoutes(api, workloadService, services);
  storageRoutes(api, services.storage);
  adminImageRoutes(api, services.imageAdmin);
  digestRoutes(api, services.imageAdmin, catalog, services.settings);
  settingsRoutes(api, services.settings);
  systemRoutes(api, services);
  streamRoutes(api, services);
  await serveWebUi(api, services.uiDirectory, services.publicUrl);
  return api;
}
