import { createHash } from 'node:crypto';
import { keyOf, namespaceOf, type KubeObject } from '../../lib/kube/objects';
import type { Store } from '../../lib/kube/store';
import type { Backend } from './upstream';
import type { WorkloadKind } from './workload-kind';

/** A DNS label that depends only on kind, project and name. The hash separates equal names in different projects. */
export function hostLabel(kind: WorkloadKind, { metadata }: KubeObject): string {
  const hash = createHash('sha256')
    .update(`${kind.resource.plural}/${keyOf(metadata)}`)
    .digest('hex');
  return `${metadata.name.slice(0, 42).replace(/\./g, '-').replace(/-+$/, '')}-${hash.slice(0, 20)}`;
}

/** Gives each workload an origin of its own, from a pattern such as `https://*.work.example.org`. */
export class WorkloadAddresses {
  private readonly protocol: string;
  private readonly hostSuffix: string;
  private readonly port: string;

  constructor(pattern: string) {
    const url = URL.canParse(pattern.replace('*', 'any')) ? new URL(pattern.replace('*', 'any')) : undefined;
    if (!url || !/^https?:\/\/\*\./i.test(pattern.trim()))
      throw new Error(`The workload URL must look like https://*.example.org, and “${pattern}” does not.`);
    this.protocol = url.protocol;
    this.hostSuffix = url.hostname.slice('any'.length);
    this.port = url.port && `:${url.port}`;
  }

  origin(label: string): string {
    return `${this.protocol}//${label}${this.hostSuffix}${this.port}`;
  }

  url(kind: WorkloadKind, resource: KubeObject): string {
    return `${kind.controller.platformUrl ?? this.origin(hostLabel(kind, resource))}${kind.basePath(resource)}/`;
  }

  /** The label in a `Host` header, if that is a workload's host. */
  labelOf(host = ''): string | undefined {
    const hostname = host.toLowerCase().replace(/:\d+$/, '');
    const label = hostname.endsWith(this.hostSuffix) ? hostname.slice(0, -this.hostSuffix.length) : '';
    return /^[a-z0-9-]+-[0-9a-f]{20}$/.test(label) ? label : undefined;
  }
}

/** Returns a function that finds a workload by the first label of its host name. It finds none outside projects. */
export function indexByHost<B extends Backend>(backends: B[], projects: Store<KubeObject>) {
  const indexes = backends.map((backend) => ({
    backend,
    byLabel: backend.stores.resources.index((resource) => hostLabel(backend.stores.kind, resource)),
  }));
  return (label: string) => {
    for (const { backend, byLabel } of indexes) {
      const [resource] = byLabel(label);
      if (resource && projects.has({ name: namespaceOf(resource) })) return { backend, resource };
    }
    return undefined;
  };
}
