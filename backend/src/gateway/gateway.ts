import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import { finished, type Duplex } from 'node:stream';
import type { Logger } from 'pino';
import type { Authenticator } from '../auth/authenticator';
import type { Authorizer } from '../auth/authorizer';
import { isForeign } from '../auth/same-origin';
import { Problem, PROBLEM_TYPE } from '../http/problem';
import { namespaceOf } from '../kube/objects';
import type { WorkloadAddresses } from '../workloads/addresses';
import type { Destination, Directory } from './directory';
import { forwardRequest, forwardUpgrade } from './forward';
import { LANDING_PATH, WORKLOAD_COOKIE, workloadAudience, type HandOff, type Redirect } from './hand-off';
import { isPageLoad } from './headers';

interface Dependencies {
  directory: Directory;
  addresses: WorkloadAddresses;
  authenticator: Authenticator;
  authorizer: Authorizer;
  handOff: HandOff;
  publicUrl: string;
  log: Logger;
}

const UNAUTHENTICATED = 401;
const RECHECK_MS = 4000;

/** Serves each workload on its own origin. It runs before Fastify, so it makes every check itself. */
export class Gateway {
  constructor(private readonly dependencies: Dependencies) {}

  async request(label: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { handOff, publicUrl } = this.dependencies;
    const page = isPageLoad(request.method, request.headers);
    const redirect = ({ location, cookie }: Redirect) => {
      response
        .writeHead(302, {
          location,
          'set-cookie': cookie ?? [],
          'cache-control': 'no-store',
          'referrer-policy': 'no-referrer',
        })
        .end();
    };
    const landing = request.url?.startsWith(`${LANDING_PATH}?`);
    let destination: Destination | undefined;
    try {
      if (landing) {
        redirect(await handOff.land(request, label));
        return;
      }
      destination = await this.admit(label, request);
      const home = destination.kind.basePath(destination.resource);
      if (request.url === '/' || request.url === home) return redirect({ location: `${home}/` });
      await forwardRequest(request, response, await this.upstream(destination));
    } catch (error) {
      if (response.headersSent || response.destroyed) return void response.destroy();
      const problem = this.explain(error, destination);
      if (page && !landing && problem.status === UNAUTHENTICATED) redirect(handOff.begin(request, label));
      else if (page && destination) {
        // Its page in the dashboard says why it is not there, or starts it and comes back.
        const { kind, resource } = destination;
        // One that runs but did not answer would be sent round in circles.
        const query =
          problem.status === 503 ? `?${new URLSearchParams({ open: request.url ?? '/' }).toString()}` : '';
        redirect({
          location: `${publicUrl}/projects/${namespaceOf(resource)}/${kind.collection}/${resource.metadata.name}${query}`,
        });
      } else {
        const [type, body] = page
          ? ['text/plain; charset=utf-8', problem.message]
          : [PROBLEM_TYPE, JSON.stringify(problem.toDocument())];
        response
          .writeHead(problem.status, {
            'content-type': type,
            'x-content-type-options': 'nosniff',
            'cache-control': 'no-store',
          })
          .end(body);
      }
    }
  }

  async upgrade(label: string, request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    let destination: Destination | undefined;
    try {
      destination = await this.admit(label, request);
      await forwardUpgrade(request, socket, head, await this.upstream(destination));
      // A socket lives for days, and a role or a sign-in can end meanwhile. An outage of the cluster does not end it.
      const recheck = setInterval(
        () =>
          void this.admit(label, request).catch(
            (error: unknown) => error instanceof Problem && socket.destroy(),
          ),
        RECHECK_MS,
      );
      finished(socket, () => clearInterval(recheck));
    } catch (error) {
      const { status } = this.explain(error, destination);
      socket.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`,
      );
    }
  }

  private async admit(label: string, { method, headers, url }: IncomingMessage): Promise<Destination> {
    const { addresses, authenticator, authorizer, directory } = this.dependencies;
    if (!url?.startsWith('/')) throw new Problem(400, 'The request must name a path.');
    if (isForeign(method, headers, addresses.origin(label)))
      throw new Problem(403, 'Only its own pages may call a workload from a browser.');
    const caller = await authenticator.identify(headers, WORKLOAD_COOKIE, workloadAudience(label));
    if (!caller)
      throw new Problem(
        UNAUTHENTICATED,
        'Open this link in a browser, or send a Kubernetes token as “Authorization: Bearer”.',
      );
    const destination = directory(label);
    if (!destination) throw new Problem(404, 'Nothing runs at this address. It may have been deleted.');
    if (!(await authorizer.can(caller.user, destination.permission))) {
      throw new Problem(
        403,
        `${caller.user.username} may not open this ${destination.kind.noun}. Ask an admin of its project for access.`,
      );
    }
    return destination;
  }

  private async upstream(destination: Destination) {
    const upstream = await destination.upstream();
    if (!upstream) throw new Problem(503, `This ${destination.kind.noun} is not running.`);
    return upstream;
  }

  private explain(error: unknown, destination: Destination | undefined): Problem {
    if (error instanceof Problem) return error;
    this.dependencies.log.warn(
      { cause: String(error), workload: destination?.resource.metadata.name },
      'gateway request failed',
    );
    return destination
      ? new Problem(502, `This ${destination.kind.noun} did not answer.`)
      : new Problem(503, 'The cluster cannot be reached. Try again in a moment.');
  }
}
