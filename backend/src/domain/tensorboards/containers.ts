// The containers of a Viewer of type `tensorboard`.
import { parseLocation } from '@slipway/shared/run-location';
import { escapeVariables } from '../../lib/kube/annotations';
import type { Container } from '../../lib/kube/objects';
import { RUNS_FOLDER } from './assemble';
import { runsOf, TENSORBOARD_PORT, tensorboardKind as kind, type Viewer } from './viewer';

export const CHECK_CONTAINER = 'check-runs';

/**
 * TensorBoard shows an unreadable folder as an empty one. So this init container first tries to read each run, with the
 * same image and rights, and prints the first error as JSON. It also runs on Python 2.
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

/** TensorBoard 1 takes a `name:path,…` list in `--logdir`. Later versions take it in `--logdir_spec`. */
export function logDirFlag(logDir: string, version: string | undefined): string {
  const isList = /^[^/:,]+:(?!\/\/)|,[^/:,]+:/.test(logDir);
  return `${isList && !/^1(\.|$)/.test(version ?? '') ? '--logdir_spec' : '--logdir'}=${escapeVariables(logDir)}`;
}

/** `version` is the one that the catalog declares, because an image's name does not reliably show its version. */
export function runTensorboard(viewer: Viewer, written: Container, version: string | undefined) {
  const main: Container = {
    ...written,
    // `--host` works on every version, whereas `--bind_all` makes version 1 exit.
    args: [
      'tensorboard',
      logDirFlag(viewer.spec?.tensorboardSpec?.logDir ?? '', version),
      `--path_prefix=${kind.basePath(viewer)}/`,
      '--host=$(POD_IP)',
      `--port=${TENSORBOARD_PORT}`,
    ],
    ports: [{ containerPort: TENSORBOARD_PORT, protocol: 'TCP' }],
    env: [
      ...(written.env?.filter(({ name }) => name !== 'POD_IP') ?? []),
      { name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } },
    ],
    readinessProbe: written.readinessProbe ?? { tcpSocket: { port: TENSORBOARD_PORT } },
  };
  return { main, initContainers: checkContainer(viewer, main) };
}
