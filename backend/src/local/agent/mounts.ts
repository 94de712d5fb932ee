// Without root a process cannot get its own /home/jovyan, so each container gets a folder of symlinks to its volumes.
import { existsSync } from 'node:fs';
import { mkdir, readlink, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { KubeClient } from '../../lib/kube/client';
import { Claims } from '../../lib/kube/kinds';
import type { Container, Pod, PodVolume } from '../../lib/kube/objects';
import { readEntries } from './variables';

export interface Folders {
  /** The folder that holds each PersistentVolume's folder. */
  volumes: string;
  /** This Pod's own folder, which is removed with the Pod. */
  pod: string;
}

const normalise = (path: string) => posix.resolve('/', path);

/** Returns a function that puts `root` in front of each of `paths`, wherever one starts a word in a text. */
export function pathRewriter(root: string, paths: string[]): (text: string) => string {
  if (paths.length === 0) return (text) => text;
  const choices = paths.map((path) => path.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|');
  const pattern = new RegExp(`(?<=^|[\\s=:,"'])(?:${choices})(?=$|[\\s/:,;"'])`, 'g');
  return (text) => text.replace(pattern, (path) => root + path);
}

async function folderOf(client: KubeClient, pod: Pod, volume: PodVolume, folders: Folders): Promise<string> {
  const { name, persistentVolumeClaim, secret, configMap, emptyDir, projected } = volume;
  if (persistentVolumeClaim) {
    const claim = await client.get(Claims, {
      namespace: pod.metadata.namespace,
      name: persistentVolumeClaim.claimName,
    });
    if (!claim?.spec?.volumeName)
      throw new Error(`persistentvolumeclaim "${persistentVolumeClaim.claimName}" is not bound`);
    return join(folders.volumes, claim.spec.volumeName);
  }
  // A projected volume normally holds the service account's token. Pods here get no API address, so it stays empty.
  if (!secret && !configMap && !emptyDir && !projected)
    throw new Error(
      `The embedded cluster cannot mount volume "${name}": it supports only claims, emptyDir, Secrets and ConfigMaps.`,
    );
  const folder = join(folders.pod, 'volumes', name);
  await mkdir(folder, { recursive: true });
  const source = secret ? { ...secret, name: secret.secretName } : configMap;
  for (const [key, content] of source
    ? await readEntries(client, pod, secret ? 'secret' : 'configmap', source)
    : []) {
    const path = source?.items ? source.items.find((item) => item.key === key)?.path : key;
    if (path === undefined) continue;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/**
 * Rebuilds the container's root folder. Each path in `scratch` that no volume covers becomes a plain folder. Returns
 * the root, and a function that rewrites the container's paths to lie under it.
 */
export async function mountVolumes(
  client: KubeClient,
  pod: Pod,
  container: Container,
  folders: Folders,
  scratch: string[],
) {
  const root = join(folders.pod, 'roots', container.name);
  await rm(root, { recursive: true, force: true });
  await mkdir(root, { recursive: true });
  const mounts = (container.volumeMounts ?? [])
    .map((mount) => ({ ...mount, mountPath: normalise(mount.mountPath) }))
    .filter(({ mountPath }) => mountPath !== '/' && !mountPath.startsWith('/dev/'))
    .sort((a, b) => a.mountPath.length - b.mountPath.length);

  for (const { name, mountPath, subPath = '' } of mounts) {
    const volume = pod.spec.volumes?.find((candidate) => candidate.name === name) ?? { name };
    const target = join(await folderOf(client, pod, volume, folders), subPath);
    if (!existsSync(target)) await mkdir(target, { recursive: true });
    const link = join(root, mountPath);
    await mkdir(dirname(link), { recursive: true });
    // A mount inside another volume leaves its symlink in that volume. Anything else at this path is user data, and
    // stays.
    if (await readlink(link).catch(() => undefined)) await rm(link);
    await symlink(target, link);
  }
  const own = scratch.map(normalise).filter((path) => path !== '/');
  for (const path of own) await mkdir(join(root, path), { recursive: true });
  return { root, rewrite: pathRewriter(root, [...mounts.map(({ mountPath }) => mountPath), ...own]) };
}
