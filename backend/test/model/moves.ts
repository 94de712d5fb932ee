// What owners, admins, kubectl users and other controllers do to a ModelCluster. A move returns `asked` if it is a
// request to replace or end the Pod.
import { digestOf } from '@slipway/shared/image-reference';
import { KEYS } from '../../src/domain/keys/keys';
import { deferEdit } from '../../src/domain/workloads/pending-edit';
import { requestStart } from '../../src/domain/workloads/start-stop';
import { isStopped, mayRun } from '../../src/domain/workloads/workload-kind';
import { timestamp } from '../../src/lib/kube/objects';
import { digestFor, pullSpecFor } from '../support/catalog';
import { notebook, triggers } from '../support/resources';

const SECOND = 1000;

/** Each way to write a deadline, and whether it is a time. */
const DEADLINE_FORMS = [
  { format: (iso) => iso, isTime: true },
  { format: (iso) => iso.replace('.000Z', ',000000000+00:00'), isTime: true },
  { format: (iso) => iso.toLowerCase(), isTime: true },
  { format: (iso) => `${iso}T` },
  { format: () => '1' },
  { format: () => undefined },
];

function deadlineFor(cluster, choice) {
  const { format, isTime } = DEADLINE_FORMS[choice % DEADLINE_FORMS.length];
  const at = cluster.now + [-60, 10, 60, 3600][Math.floor(choice / DEADLINE_FORMS.length) % 4] * SECOND;
  return { deadline: format(new Date(at).toISOString()), at: isTime ? at : Infinity };
}

const askedIf = (objections) => (objections.length === 0 ? 'asked' : undefined);

function start(cluster, draft = cluster.stores.saved(cluster.resource)) {
  const { kind, catalog, now, stores } = cluster;
  const { resource } = requestStart(kind, draft, {
    catalog,
    child: stores.childOf(draft),
    now: new Date(now),
  });
  return resource && askedIf(cluster.write(resource));
}

/** A change of the spec with kubectl restarts the Pod under another controller, as the manual says. */
function changeContainer(cluster, fields, options) {
  const draft = structuredClone(cluster.resource);
  Object.assign(draft.spec.template.spec.containers[0], fields);
  const objections = cluster.write(draft, options);
  return cluster.mode === 'slipway' ? undefined : askedIf(objections);
}

const setMetadata = (cluster, metadata) =>
  cluster.write(
    { ...cluster.resource, metadata: { ...cluster.resource.metadata, ...metadata } },
    { unchecked: true },
  );

/** These need a Notebook. */
export const NOTEBOOK_MOVES = {
  start: (cluster) => (mayRun(cluster.resource) ? undefined : start(cluster)),
  restart: (cluster) => start(cluster),
  stop(cluster) {
    cluster.stop({ reason: 'Stopped', message: '' });
    return 'asked';
  },
  kubectlStop: (cluster) => askedIf(cluster.annotate({ [KEYS.stopped]: 'yes' })),
  kubectlStart: (cluster) =>
    isStopped(cluster.resource) ? askedIf(cluster.annotate({ [KEYS.stopped]: null })) : undefined,
  /** The catalog can change between the webhook and the controller, so the controller must refuse it by itself. */
  kubectlRestart: (cluster) =>
    askedIf(
      cluster.annotate({ [KEYS.startRequest]: `${cluster.now}` }, { unchecked: cluster.mode === 'slipway' }),
    ),
  dropRequest: (cluster) => void cluster.annotate({ [KEYS.startRequest]: null }),
  rename: (cluster) => void cluster.annotate({ [KEYS.displayName]: `${cluster.now}` }),
  edit(cluster) {
    const { kind, resource, stores } = cluster;
    const draft = structuredClone(stores.saved(resource));
    const [container] = draft.spec.template.spec.containers;
    container.env = [
      ...(container.env?.filter(({ name }) => name !== 'EDITED') ?? []),
      { name: 'EDITED', value: `${cluster.now}` },
    ];
    const plan = kind.controller.planEdit(draft, resource, cluster.work.state !== 'none');
    if (plan === 'defer') deferEdit(draft, resource);
    void (plan === 'start' ? start(cluster, draft) : cluster.write(draft));
  },
  unreadableAmount: (cluster) =>
    changeContainer(
      cluster,
      { resources: { limits: { memory: '4GB' } } },
      { unchecked: cluster.mode === 'slipway' },
    ),
  missingVolume: (cluster) =>
    changeContainer(cluster, { volumeMounts: [{ name: 'typo', mountPath: '/data' }] }),
  correctSpec: (cluster) => changeContainer(cluster, { resources: undefined, volumeMounts: undefined }),
  addFinalizer: (cluster) => void setMetadata(cluster, { finalizers: ['example.test/hold'] }),
  removeFinalizer: (cluster) => void setMetadata(cluster, { finalizers: [] }),
  delete: (cluster) => askedIf(setMetadata(cluster, { deletionTimestamp: timestamp(new Date(cluster.now)) })),
  orphan(cluster) {
    if (cluster.child)
      cluster.putChild({
        ...cluster.child,
        metadata: { ...cluster.child.metadata, ownerReferences: undefined },
      });
    return NOTEBOOK_MOVES.delete(cluster);
  },
};

/** `deadlines` records, by digest or as `tag`, when the admin meant work to stop. */
export const OTHER_MOVES = {
  create(cluster) {
    if (cluster.resource) return;
    const annotations = { [KEYS.selection]: 'lab:1', ...triggers(['n', 'lab:1', 'slipway']) };
    const draft = notebook('demo', 'n', [{ name: 'n', image: 'lab:1' }], annotations);
    cluster.kind.controller.prepareCreate?.(draft);
    cluster.write(draft);
  },
  wait: (cluster, choice) => void (cluster.now += choice * 5 * SECOND),
  moveTag: (cluster) => void (cluster.builds = [`b${cluster.now}`, ...cluster.builds].slice(0, 4)),
  disable: (cluster) => void (cluster.enabled = false),
  block(cluster, choice, deadlines) {
    const digest = digestOf(cluster.pod?.spec.containers[0].image ?? '') ?? digestFor(cluster.builds[0]);
    const { deadline, at } = deadlineFor(cluster, choice);
    cluster.blockedDigests = [
      ...cluster.blockedDigests.filter((block) => block.digest !== digest),
      { digest, message: '', deadline },
    ];
    deadlines.set(digest, at);
  },
  retire(cluster, choice, deadlines) {
    const { deadline, at } = deadlineFor(cluster, choice);
    cluster.retirement = { message: '', deadline };
    deadlines.set('tag', at);
  },
  offerAgain(cluster, _choice, deadlines) {
    Object.assign(cluster, {
      enabled: true,
      retirement: undefined,
      blockedDigests: [],
      refusesStarts: false,
    });
    deadlines.clear();
  },
  fillQuota: (cluster) => void (cluster.refusesStarts = true),
  deletePod: (cluster) => cluster.deletePod(),
  crash({ pod, stores }) {
    const status = {
      phase: 'Running',
      containerStatuses: [
        {
          name: 'n',
          imageID: '',
          ready: false,
          state: { waiting: {} },
          lastState: { terminated: { exitCode: 1 } },
        },
      ],
    };
    if (pod)
      stores.pods.put({
        ...pod,
        metadata: { ...pod.metadata, resourceVersion: `${pod.metadata.resourceVersion}c` },
        status,
      });
  },
  foreignPod(cluster) {
    const template = {
      metadata: { labels: { 'notebook-name': 'n', statefulset: 'n' } },
      spec: { containers: [{ name: 'n', image: 'other' }] },
    };
    cluster.putPod(cluster.readyPod('foreign', template));
  },
  /** OpenShift's trigger controller, which may spell the build with the internal registry's name. */
  fireTrigger(cluster, choice) {
    const child = structuredClone(cluster.child);
    if (!child?.metadata.annotations?.[KEYS.triggers]?.includes('"paused":false')) return;
    child.spec.template.spec.containers[0].image =
      choice % 2
        ? pullSpecFor(cluster.builds[0])
        : `internal.test:5000/slipway/lab@${digestFor(cluster.builds[0])}`;
    cluster.putChild(child);
  },
};
