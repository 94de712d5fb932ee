// All that the Viewer controller knows about the type `tensorboard`.
import { parseLocation } from '@slipway/shared/run-location';
import { escapeVariables } from '../../lib/kube/annotations';
import type { Container } from '../../lib/kube/objects';
import { RUNS_FOLDER } from './assemble';
import { PORT, runsOf, tensorboardKind as kind, type Viewer } from './viewer';

export const CHECK_CONTAINER = 'check-runs';

/**
 * TensorBoard shows a folder that it cannot read just like an empty one, so each run is tried first, in the same
 * image and with the same rights. It prints the fault as JSON, and runs on Python 2 as well.
 */
const CHECK_SCRIPT = `
import json, os, sys
for name, location in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        if location.startswith("s3:"):
            from tensorboard.compat import tf
            if tf.io.gfile.isdir(location):
                tf.io.gfile.listdir(location)
        else:
            for entry in os.listdir(location):
                if "tfevents" in entry and os.path.isfile(os.path.join(location, entry)):
                    open(os.path.join(location, entry), "rb").close()
    except Exception as error:
        print(json.dumps({"run": name, "cause": (getattr(error, "strerror", None) or str(error))[:300]}))
        sys.exit(1)
`;

function checkContainer(
  viewer: Viewer,
  { image, imagePullPolicy, env, volumeMounts, resources, securityContext }: Container,
): Container[] {
  const pairs = (runsOf(viewer) ?? []).flatMap(({ name, location }) => {
    const parsed = parseLocation(location);
    return [name, 'error' in parsed || parsed.scheme === 's3' ? location : `${RUNS_FOLDER}/${name}`];
  });
  const command = ['python', '-c', CHECK_SCRIPT, ...pairs.map(escapeVariables)];
  const shared = { image, imagePullPolicy, env, volumeMounts, resources, securityContext };
  return pairs.length > 0
    ? [{ name: CHECK_CONTAINER, command, terminationMessagePolicy: 'FallbackToLogsOnError', ...shared }]
    : [];
}

/** Version 1 takes a `name:path,…` list as `--logdir`. Later ones take that for one odd folder name. */
export function logDirFlag(logDir: string, version: string | undefined): string {
  const isList = /^[^/:,]+:(?!\/\/)|,[^/:,]+:/.test(logDir);
  return `${isList && !/^1(\.|$)/.test(version ?? '') ? '--logdir_spec' : '--logdir'}=${escapeVariables(logDir)}`;
}

/** `version` is what the catalog declares. The image's own text says nothing reliable about it. */
export function runTensorboard(viewer: Viewer, written: Container, version: string | undefined) {
  const main: Container = {
    ...written,
    // `--host` works on every version, where `--bind_all` makes version 1 exit.
    args: [
      'tensorboard',
      logDirFlag(viewer.spec?.tensorboardSpec?.logDir ?? '', version),
      `--path_prefix=${kind.basePath(viewer)}/`,
      '--host=$(POD_IP)',
      `--port=${PORT}`,
    ],
    ports: [{ containerPort: PORT, protocol: 'TCP' }],
    env: [
      ...(written.env?.filter(({ name }) => name !== 'POD_IP') ?? []),
      { name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } },
    ],
    readinessProbe: written.readinessProbe ?? { tcpSocket: { port: PORT } },
  };
  return { main, initContainers: checkContainer(viewer, main) };
}
