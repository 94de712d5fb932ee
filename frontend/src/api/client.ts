import type { FieldError, ProblemDocument } from '@slipway/shared/api/problem';

export class ApiError extends Error {
  constructor(
    /** 0 if there was no answer. */
    readonly status: number,
    message: string,
    readonly fields: FieldError[] = [],
  ) {
    super(message);
  }
}

/** Reads come from a cache, so one that takes this long is lost, and is better tried again than waited for. */
const READ_TIMEOUT_MS = 15_000;

export async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const init =
    body === undefined
      ? { method }
      : { method, body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await fetch(path, {
    ...init,
    signal: method === 'GET' ? AbortSignal.timeout(READ_TIMEOUT_MS) : undefined,
  }).catch(() => {
    throw new ApiError(0, 'Slipway cannot be reached. Check your connection, and try again.');
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as T;
  const problem = (await response.json().catch(() => ({}))) as Partial<ProblemDocument>;
  throw new ApiError(
    response.status,
    problem.detail ?? `Slipway answered ${response.status}.`,
    problem.errors,
  );
}

export const getItems = async <T>(path: string) => (await request<{ items: T[] }>('GET', path)).items;

export const projectApi = (project: string, ...parts: string[]) =>
  `/api/v1/projects/${[project, ...parts].map(encodeURIComponent).join('/')}`;
