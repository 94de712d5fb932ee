import type { RunState, Tensorboard } from '@slipway/shared/api/tensorboards';
import type { Workload } from '@slipway/shared/api/workloads';
import { parseSelection } from '@slipway/shared/selection';
import type { Catalog } from '../../../domain/catalog/catalog';
import { CHECK_CONTAINER, CHECK_SECONDS } from '../../../domain/tensorboards/containers';
import { runsOf, s3Of, specOf, type Viewer } from '../../../domain/tensorboards/viewer';
import { unfinishedInitContainer } from '../../../domain/workloads/start-steps';
import type { Pod } from '../../../lib/kube/objects';

/** The error that the init container printed, if it could not read a run. */
function unreadableRun(pod: Pod | undefined): { run: string; cause: string } | undefined {
  const check = pod?.status?.initContainerStatuses?.find(({ name }) => name === CHECK_CONTAINER);
  const output = (check?.state?.terminated ?? check?.lastState?.terminated)?.message;
  const [, run, cause] = /^\{"run": (".*"), "cause": (".*")\}$/m.exec(output ?? '') ?? [];
  try {
    return run && cause ? { run: JSON.parse(run) as string, cause: JSON.parse(cause) as string } : undefined;
  } catch {
    return undefined;
  }
}

export function describeTensorboard(
  viewer: Viewer,
  common: Workload,
  pod: Pod | undefined,
  catalog: Catalog,
): Tensorboard {
  const logDir = specOf(viewer)?.tensorboardSpec?.logDir;
  const runs = runsOf(viewer) ?? (logDir ? [{ name: 'logs', location: logDir }] : []);
  const selection = parseSelection(common.imageSelection);
  const failure = common.reason === 'Crashed' ? unreadableRun(pod) : undefined;
  const runsWithEvents =
    common.state === 'Running' && viewer.status?.events?.pod === pod?.metadata.uid
      ? viewer.status?.events?.runs
      : undefined;

  const stateOf = (name: string): RunState =>
    failure?.run === name
      ? 'CannotRead'
      : !runsWithEvents
        ? 'Unknown'
        : runsWithEvents.includes(name)
          ? 'HasEvents'
          : 'NoEvents';
  const empty = runs.filter(({ name }) => stateOf(name) === 'NoEvents').map(({ name }) => `“${name}”`);
  const diagnosis = failure
    ? {
        reason: 'CannotRead',
        message: `Cannot read the run “${failure.run}”: ${failure.cause}`,
        nextStep: `Check the run’s ${failure.cause.includes('S3 endpoint') ? 'S3 endpoint' : 'location and permissions'}. Kubernetes retries by itself.`,
      }
    : empty.length > 0 && {
        reason: 'NoEvents',
        message: `No events yet in ${empty.join(', ')}.`,
        nextStep: 'Events show up by themselves once training writes them.',
      };

  const isChecking =
    common.state === 'Starting' && !common.overdue && unfinishedInitContainer(pod)?.name === CHECK_CONTAINER;
  return {
    ...common,
    ...(isChecking && {
      message: `Checking that the runs can be read. This waits up to ${CHECK_SECONDS} seconds for each.`,
    }),
    ...diagnosis,
    version:
      (selection && catalog.tag({ namespace: common.imageNamespace ?? '', ...selection })?.version) ?? null,
    runs,
    runStates: runs.map(({ name }) => stateOf(name)),
    s3: s3Of(viewer) ?? null,
  };
}
