import type { Kind } from './kinds';
import type { KubeObject, ObjectRef } from './objects';
import { ignoreStatus, type Call, type Transport } from './transport';

export function pathOf(
  kind: Kind<unknown>,
  { namespace, name }: Partial<ObjectRef>,
  subresource?: string,
): string {
  const segments = [...(namespace ? ['namespaces', namespace] : []), kind.plural, name, subresource];
  const root = kind.apiVersion.includes('/') ? 'apis' : 'api';
  return `/${root}/${kind.apiVersion}/${segments.flatMap((part) => (part ? encodeURIComponent(part) : [])).join('/')}`;
}

export interface Page<T> {
  metadata: { resourceVersion: string; continue?: string };
  items: T[];
}

interface WriteOptions {
  dryRun?: boolean;
  subresource?: 'status';
}

const typed = (kind: Kind<unknown>, object: object) => ({
  ...object,
  apiVersion: kind.apiVersion,
  kind: kind.kind,
});
const writeQuery = ({ dryRun }: WriteOptions) => ({
  fieldManager: 'slipway',
  dryRun: dryRun ? 'All' : undefined,
});

/** The API server's verbs. An error status is thrown as a `KubeError`. */
export class KubeClient {
  constructor(readonly transport: Transport) {}

  /** Undefined if there is no such object. */
  get<T>(kind: Kind<T>, ref: ObjectRef): Promise<T | undefined> {
    return this.transport.json<T>({ method: 'GET', path: pathOf(kind, ref) }).catch(ignoreStatus(404));
  }

  list<T>(kind: Kind<T>, namespace?: string, query?: Call['query'], signal?: AbortSignal): Promise<Page<T>> {
    return this.transport.json({ method: 'GET', path: pathOf(kind, { namespace }), query, signal });
  }

  create<T extends KubeObject>(kind: Kind<T>, object: T, options: WriteOptions = {}): Promise<T> {
    const path = pathOf(kind, { namespace: object.metadata.namespace });
    return this.transport.json({
      method: 'POST',
      path,
      query: writeQuery(options),
      body: typed(kind, object),
    });
  }

  /** Creates a review, such as a TokenReview, and returns its `status`. */
  async review<Status>(kind: Kind<Status>, spec: object): Promise<Status> {
    const call: Call = { method: 'POST', path: pathOf(kind, {}), body: typed(kind, { spec }) };
    return (await this.transport.json<{ status: Status }>(call)).status;
  }

  /** Fails with 409 unless `metadata.resourceVersion` is still current. */
  replace<T extends KubeObject>(kind: Kind<T>, object: T, options: WriteOptions = {}): Promise<T> {
    const path = pathOf(kind, object.metadata, options.subresource);
    return this.transport.json({
      method: 'PUT',
      path,
      query: writeQuery(options),
      body: typed(kind, object),
    });
  }

  /** A JSON merge patch: `null` removes a key, and a list is replaced whole. */
  patch<T>(kind: Kind<T>, ref: ObjectRef, patch: object, options: WriteOptions = {}): Promise<T> {
    return this.transport.json({
      method: 'PATCH',
      path: pathOf(kind, ref, options.subresource),
      query: writeQuery(options),
      contentType: 'application/merge-patch+json',
      body: patch,
    });
  }

  /** Server-side apply with force: creates the object, or overwrites the given fields. */
  apply<T extends KubeObject>(kind: Kind<T>, object: T): Promise<T> {
    return this.transport.json({
      method: 'PATCH',
      path: pathOf(kind, object.metadata),
      query: { ...writeQuery({}), force: true },
      contentType: 'application/apply-patch+yaml',
      body: typed(kind, object),
    });
  }

  /** Deletes the object only if it has not changed since it was read. Fails with a 409 otherwise. */
  async deleteUnchanged(kind: Kind<unknown>, { metadata }: KubeObject): Promise<void> {
    const body = { preconditions: { uid: metadata.uid, resourceVersion: metadata.resourceVersion } };
    await this.transport
      .json({ method: 'DELETE', path: pathOf(kind, metadata), body })
      .catch(ignoreStatus(404));
  }

  /** Deletes by UID. Does nothing if the object is gone, or has been replaced by another with the same name. */
  async delete(kind: Kind<unknown>, { metadata }: KubeObject, gracePeriodSeconds?: number): Promise<void> {
    const body = {
      preconditions: { uid: metadata.uid },
      propagationPolicy: 'Background',
      gracePeriodSeconds,
    };
    await this.transport
      .json({ method: 'DELETE', path: pathOf(kind, metadata), body })
      .catch(ignoreStatus(404, 409));
  }
}
