import { parseQuantity } from '@slipway/shared/quantity';
import type { KubeClient } from '../../lib/kube/client';
import { ConfigMaps, Secrets } from '../../lib/kube/kinds';
import type { Container, Pod } from '../../lib/kube/objects';
import { LOOPBACK } from '../sockets';

export type Variables = Map<string, string>;

/** Kubernetes' rule: `$(NAME)` is replaced if NAME is defined, and `$$` stands for one `$`. */
export const expand = (text: string, variables: Variables) =>
  text.replace(/\$\$|\$\(([^)]*)\)/g, (match, name?: string) =>
    name === undefined ? '$' : (variables.get(name) ?? match),
  );

/** The entries of a Secret or ConfigMap in the Pod's namespace; empty if it is absent and optional. */
export async function readEntries(
  client: KubeClient,
  pod: Pod,
  kind: 'secret' | 'configmap',
  { name = '', optional }: { name?: string; optional?: boolean },
): Promise<Map<string, Buffer>> {
  const ref = { namespace: pod.metadata.namespace, name };
  const object = await (kind === 'secret' ? client.get(Secrets, ref) : client.get(ConfigMaps, ref));
  if (!object && !optional) throw new Error(`${kind} "${name}" not found`);
  return new Map(
    Object.entries(object?.data ?? {}).map(([key, value]) => [
      key,
      Buffer.from(value, kind === 'secret' ? 'base64' : 'utf8'),
    ]),
  );
}

function podField({ metadata, spec }: Pod, path: string, ip: string): string {
  const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.+)'\]$/.exec(path) ?? [];
  if (map) return metadata[map as 'labels' | 'annotations']?.[key] ?? '';
  const fields: Record<string, string | undefined> = {
    'metadata.name': metadata.name,
    'metadata.namespace': metadata.namespace,
    'metadata.uid': metadata.uid,
    'spec.nodeName': spec.nodeName,
    'spec.serviceAccountName': spec.serviceAccountName,
  };
  return path.startsWith('status.podIP')
    ? ip
    : path.startsWith('status.hostIP')
      ? LOOPBACK
      : (fields[path] ?? '');
}

function resourceField(
  { resources }: Container,
  { resource, divisor = '1' }: { resource: string; divisor?: string },
): string {
  const [side, name = ''] = resource.split('.');
  const amount = parseQuantity((side === 'limits' ? resources?.limits : resources?.requests)?.[name]) ?? 0;
  return String(Math.ceil(amount / (parseQuantity(divisor) || 1)));
}

/** The container's own variables, in Kubernetes' order of precedence. */
export async function resolveVariables(
  client: KubeClient,
  pod: Pod,
  container: Container,
  ip: string,
): Promise<Variables> {
  const variables: Variables = new Map();
  for (const { prefix = '', secretRef, configMapRef } of container.envFrom ?? []) {
    const entries = await readEntries(
      client,
      pod,
      secretRef ? 'secret' : 'configmap',
      secretRef ?? configMapRef ?? {},
    );
    for (const [key, value] of entries) variables.set(prefix + key, value.toString());
  }
  for (const { name, value = '', valueFrom = {} } of container.env ?? []) {
    const { secretKeyRef, configMapKeyRef, fieldRef, resourceFieldRef } = valueFrom;
    const source = secretKeyRef ?? configMapKeyRef;
    if (source) {
      const kind = secretKeyRef ? 'secret' : 'configmap';
      const found = (await readEntries(client, pod, kind, source)).get(source.key);
      if (found) variables.set(name, found.toString());
      else if (!source.optional)
        throw new Error(`couldn't find key ${source.key} in ${kind} "${source.name ?? ''}"`);
    } else if (fieldRef) variables.set(name, podField(pod, fieldRef.fieldPath, ip));
    else if (resourceFieldRef) variables.set(name, resourceField(container, resourceFieldRef));
    else variables.set(name, expand(value, variables));
  }
  return variables;
}
