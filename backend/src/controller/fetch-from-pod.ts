import { Agent, request } from 'undici';
import type { z } from 'zod';
import { upstreamOf, type Backend } from '../domain/workloads/upstream';
import type { KubeObject } from '../lib/kube/objects';

const agent = new Agent({ maxResponseSize: 8 * 1024 * 1024 });
const TIMEOUT_MS = 5000;

/**
 * Fetches JSON from below a running workload's base path. Returns undefined on any failure, because users control that
 * server and it may answer anything.
 */
export async function fetchFromPod<T>(
  backend: Backend,
  resource: KubeObject,
  path: string,
  schema: z.ZodType<T>,
  ifAbsent?: T,
): Promise<T | undefined> {
  try {
    const upstream = await upstreamOf(backend, resource);
    if (!upstream) return undefined;
    const { statusCode, body } = await request(
      upstream.origin + upstream.pathFor(backend.stores.kind.basePath(resource) + path),
      {
        dispatcher: agent,
        headers: { ...upstream.credentials },
        signal: AbortSignal.timeout(TIMEOUT_MS),
        reset: true,
      },
    );
    const text = await body.text();
    return statusCode === 200 ? schema.parse(JSON.parse(text)) : statusCode === 404 ? ifAbsent : undefined;
  } catch {
    return undefined;
  }
}
