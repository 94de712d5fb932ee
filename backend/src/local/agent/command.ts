import { join, posix } from 'node:path';
import type { KubeClient } from '../../lib/kube/client';
import type { Container, Pod } from '../../lib/kube/objects';
import { mountVolumes, type Folders } from './mounts';
import type { PulledImage } from './pull-image';
import { expand, resolveVariables } from './variables';

export interface Command {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
}

/** Mounts a container's volumes and builds its command line and environment, as a kubelet and a runtime would. */
export async function prepareCommand(
  client: KubeClient,
  pod: Pod,
  container: Container,
  { config, prefix }: PulledImage,
  ip: string,
  folders: Folders,
): Promise<Command> {
  const own = await resolveVariables(client, pod, container, ip);
  const fromImage = (config.Env ?? []).map(
    (entry) => [entry.slice(0, entry.indexOf('=')), entry.slice(entry.indexOf('=') + 1)] as const,
  );
  const variables = new Map([
    ['HOME', '/home/user'],
    ['LANG', 'C.UTF-8'],
    ['HOSTNAME', pod.metadata.name],
    ['POD_IP', ip],
    ...fromImage,
    ...own,
  ]);

  const workingDir = container.workingDir || config.WorkingDir || '/';
  const { root, rewrite } = await mountVolumes(client, pod, container, folders, [
    workingDir,
    variables.get('HOME') ?? '/',
  ]);
  const expanded = (words: string[] | undefined) => words?.map((word) => expand(word, own));
  const argv = container.command
    ? expanded([...container.command, ...(container.args ?? [])])
    : [...(config.Entrypoint ?? []), ...(expanded(container.args) ?? config.Cmd ?? [])];
  if (!argv?.length) throw new Error('Neither the image nor the container names a command.');

  const env = Object.fromEntries([...variables].map(([name, value]) => [name, rewrite(value)]));
  const PATH = [join(prefix, 'bin'), env.PATH ?? '/usr/bin:/bin', join(env.HOME ?? root, '.local/bin')].join(
    ':',
  );
  return {
    argv: argv.map(rewrite),
    cwd: join(root, posix.resolve('/', workingDir)),
    env: { ...env, PATH, CONDA_PREFIX: prefix },
  };
}
