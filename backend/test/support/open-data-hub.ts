// What Open Data Hub's mutating webhook writes (opendatahub-io/kubeflow b85f66a), as a pure function.
import { isDeepStrictEqual } from 'node:util';

const LOCK = 'odh-notebook-controller-lock';
export const SIDECAR = {
  name: 'kube-rbac-proxy',
  image: 'registry.example.test/kube-rbac-proxy:1',
  ports: [{ name: 'kube-rbac-proxy', containerPort: 8443, protocol: 'TCP' }],
  resources: { limits: { cpu: '100m', memory: '64Mi' } },
};
const STOPPED = 'kubeflow-resource-stopped';
const UPDATE_PENDING = 'notebooks.opendatahub.io/update-pending';

const put = (list = [], entry) =>
  list.some(({ name }) => name === entry.name)
    ? list.map((other) => (other.name === entry.name ? entry : other))
    : [...list, entry];

/**
 * `newestBuild` is the `dockerImageReference` of the selected tag, whatever its reference policy. `caBundle` says
 * whether the project has a CA bundle yet.
 */
export function mutateAsOpenDataHub(written, old, { newestBuild, sidecar = SIDECAR, caBundle }) {
  const notebook = structuredClone(written);
  const annotations = (notebook.metadata.annotations ??= {});
  const { spec } = notebook.spec.template;
  const [main] = spec.containers;
  if (!old) annotations[STOPPED] = LOCK;
  main.image = newestBuild ?? main.image;
  if (caBundle) {
    main.env = put(main.env, { name: 'PIP_CERT', value: '/etc/pki/tls/custom-certs/ca-bundle.crt' });
    spec.volumes = put(spec.volumes, {
      name: 'trusted-ca',
      configMap: { name: 'workbench-trusted-ca-bundle', optional: true },
    });
  }
  if (annotations['notebooks.opendatahub.io/inject-auth'] === 'true') {
    spec.containers = put(spec.containers, sidecar);
    spec.serviceAccountName = notebook.metadata.name;
  }

  // It holds back its changes only if they alone would restart a running Notebook.
  delete annotations[UPDATE_PENDING];
  if (
    old &&
    !(STOPPED in annotations) &&
    isDeepStrictEqual(written.spec, old.spec) &&
    !isDeepStrictEqual(notebook.spec, old.spec)
  ) {
    notebook.spec = written.spec;
    annotations[UPDATE_PENDING] = 'The pod template would change.';
  }
  return notebook;
}
