// One real node: containerd, the kubelet and kube-proxy, on a bridge with no route out.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { $ } from 'execa';
import { issueCertificate } from '../../backend/src/lib/tls/certificates';

export const NODE_ADDRESS = '10.77.0.1';
export const REGISTRY = `${NODE_ADDRESS}:5000`;
const SOCKET = '/run/containerd/containerd.sock';

/** The kubelet would set these for the whole machine. Files with these values are mounted over them instead. */
const SYSCTLS = {
  'vm/overcommit_memory': 1,
  'vm/panic_on_oom': 0,
  'kernel/panic': 10,
  'kernel/panic_on_oops': 1,
  'kernel/keys/root_maxkeys': 1_000_000,
  'kernel/keys/root_maxbytes': 25_000_000,
};

export async function prepareHost(directory) {
  await $`mount -t tmpfs tmpfs /run`;
  for (const path of ['/var/lib', '/var/log', '/var/tmp'])
    await $`mount --bind ${directory.folder(`host${path}`)} ${path}`;
  for (const [name, value] of Object.entries(SYSCTLS))
    await $`mount --bind ${directory.write(`host/sysctl/${name}`, `${value}\n`)} /proc/sys/${name}`;
  await $`mount --make-rshared /`;
  await $`ip link add cni0 address 02:00:00:00:00:01 type bridge`;
  await $`ip address add ${NODE_ADDRESS}/24 dev cni0`;
  await $`ip link set cni0 up`;
  await $`ip route add default dev cni0`;
}

export async function startNode({ directory, supervisor, bin }, kubeconfig) {
  const network = {
    type: 'bridge',
    bridge: 'cni0',
    isDefaultGateway: true,
    hairpinMode: true,
    ipam: { type: 'host-local', subnet: '10.77.0.0/24' },
  };
  directory.write(
    'cni/10-pods.conflist',
    JSON.stringify({ cniVersion: '1.0.0', name: 'pods', plugins: [network] }),
  );
  const cri = 'plugins."io.containerd.grpc.v1.cri"';
  const runtime = directory.write(
    'containerd.toml',
    `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[${cri}]
sandbox_image = "${REGISTRY}/base/pause:1"
restrict_oom_score_adj = true
disable_apparmor = true
[${cri}.cni]
bin_dir = "/usr/lib/cni"
conf_dir = "${directory.path('cni')}"
[${cri}.registry.mirrors."${REGISTRY}"]
endpoint = ["http://${REGISTRY}"]
`,
  );
  await supervisor.start({
    name: 'containerd',
    command: 'containerd',
    args: ['--config', runtime],
    ready: async () => !!(await $`ctr version`),
  });

  const serving = await issueCertificate(directory.state.authority, 'node', [NODE_ADDRESS], 2);
  const settings = {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    containerRuntimeEndpoint: `unix://${SOCKET}`,
    tlsCertFile: directory.write('run/node.crt', serving.cert),
    tlsPrivateKeyFile: directory.write('run/node.key', serving.key),
    authentication: { x509: { clientCAFile: directory.path('run/ca.crt') }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    cgroupDriver: 'cgroupfs',
    cgroupsPerQOS: false,
    enforceNodeAllocatable: [],
    failSwapOn: false,
    resolvConf: '',
    imageGCHighThresholdPercent: 100,
    evictionHard: { 'memory.available': '1Mi' },
    serializeImagePulls: false,
    volumePluginDir: directory.folder('run/flex'),
  };
  await supervisor.start({
    name: 'kubelet',
    command: join(bin, 'kubelet'),
    args: [
      `--config=${directory.write('kubelet.json', JSON.stringify(settings))}`,
      `--kubeconfig=${kubeconfig}`,
      '--hostname-override=node',
      `--node-ip=${NODE_ADDRESS}`,
    ],
  });
  await supervisor.start({
    name: 'kube-proxy',
    command: join(bin, 'kube-proxy'),
    args: [
      `--kubeconfig=${kubeconfig}`,
      '--hostname-override=node',
      '--masquerade-all',
      '--conntrack-max-per-core=0',
      '--conntrack-tcp-timeout-established=0',
      '--conntrack-tcp-timeout-close-wait=0',
    ],
  });
}

/** Local volumes, owned by root as a new disk is, so that only `fsGroup` makes them writable. */
export function storage() {
  const volumes = Array.from({ length: 20 }, (_unset, index) => {
    const path = `/var/lib/volumes/${index}`;
    mkdirSync(path, { recursive: true, mode: 0o755 });
    const nodeSelectorTerms = [
      { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['node'] }] },
    ];
    const spec = {
      storageClassName: 'local',
      capacity: { storage: '20Gi' },
      accessModes: ['ReadWriteOnce'],
      local: { path },
      nodeAffinity: { required: { nodeSelectorTerms } },
    };
    return { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: `local-${index}` }, spec };
  });
  const metadata = { name: 'local', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } };
  return [
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata,
      provisioner: 'kubernetes.io/no-provisioner',
      volumeBindingMode: 'WaitForFirstConsumer',
    },
    ...volumes,
  ];
}
