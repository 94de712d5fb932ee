// Brings up the cluster, installs Slipway, and runs the specs. All its processes end with the PID namespace.
import { join } from 'node:path';
import { $, execa } from 'execa';
import { startApiServer, startKubeControllers } from '../../backend/src/local/control-plane';
import { DataDirectory } from '../../backend/src/local/data-directory';
import { writeKubeconfig } from '../../backend/src/local/kubeconfig';
import { ProcessTree } from '../../backend/src/local/processes';
import { Supervisor } from '../../backend/src/local/supervisor';
import { Driver, until } from '../../backend/test/support/driver';
import { pushBase, pushCatalog } from './images';
import { NODE_ADDRESS, prepareHost, REGISTRY, startNode, storage } from './node';
import { installPrograms } from './programs';
import { applyRelease, buildRelease, NEXT_VERSION, VERSION, waitUntilReady } from './release';

const [folder, ...playwrightArguments] = process.argv.slice(2);
const step = (title) => console.log(`${String(Math.round(process.uptime())).padStart(4)} s  ${title}`);

const { bin, traefik, environments } = await installPrograms();
await $`ip link set lo up`;
const directory = await DataDirectory.open(folder);
const supervisor = new Supervisor(new ProcessTree('cluster-test'), directory, process.env, console.log);
const launch = { directory, supervisor, bin };

step('Starting Kubernetes');
await prepareHost(directory);
await supervisor.start({
  name: 'registry',
  command: join(bin, 'crane'),
  args: ['registry', 'serve', '--address', REGISTRY, '--disk', directory.folder('blobs')],
  ready: async () => (await fetch(`http://${REGISTRY}/v2/`)).ok,
});
const baseLayer = await pushBase(directory);
const { kubeconfig } = await startApiServer(launch, {
  hosts: [NODE_ADDRESS, '10.96.0.1'],
  flags: {
    'bind-address': '0.0.0.0',
    'advertise-address': NODE_ADDRESS,
    'endpoint-reconciler-type': 'lease',
    'service-cluster-ip-range': '10.96.0.0/16',
  },
});
await startKubeControllers(launch, { controllers: '*' });
await startNode(launch, kubeconfig);
await supervisor.start({
  name: 'ingress',
  command: traefik,
  args: [
    '--entrypoints.web.address=127.0.0.1:80',
    '--providers.kubernetesingress',
    '--providers.providersthrottleduration=100ms',
    '--global.checknewversion=false',
  ],
  env: { KUBECONFIG: kubeconfig },
});

const { tokens, systemToken } = directory.state;
const access = {
  url: 'http://localhost',
  kubeconfig: writeKubeconfig(directory, 'kubeconfig', { ...tokens, system: systemToken }),
  bin,
  registry: REGISTRY,
  tokens,
  baseLayer,
};
directory.write('access.json', JSON.stringify(access));
const driver = new Driver(folder);
await driver.kubectl(
  ['create', 'clusterrolebinding', 'admin', '--clusterrole=cluster-admin', '--user=admin'],
  { as: 'system' },
);
await driver.apply(storage());

step('Building the images');
const [streams] = await Promise.all([
  pushCatalog(directory, baseLayer, environments),
  (async () => {
    for (const version of [VERSION, NEXT_VERSION])
      await buildRelease(folder, join(folder, `slipway-${VERSION}.tgz`), version);
  })(),
]);

let exitCode = 1;
try {
  step('Installing Slipway');
  await applyRelease(driver, VERSION);
  await waitUntilReady(driver);
  await until(() => driver.get('settings', 'slipway', 'default'));
  await until(async () => (await driver.http('/readyz')).status === 200);
  await driver.changeSettings({ allowedRegistries: [REGISTRY] });
  await driver.apply(streams);

  step('Running the specs');
  const options = {
    cwd: join(import.meta.dirname, '..'),
    preferLocal: true,
    stdio: 'inherit',
    reject: false,
    env: { SLIPWAY_TEST_DATA_DIR: folder },
  };
  ({ exitCode } = await execa(
    'playwright',
    ['test', '--config=cluster/playwright.config.js', ...playwrightArguments],
    options,
  ));
} catch (error) {
  console.error(error);
}
if (exitCode !== 0) {
  await execa(
    'sh',
    ['-c', 'tail -n 8 logs/kubelet.log logs/ingress.log host/var/log/pods/slipway_*/*/*.log | cut -c1-400'],
    { cwd: folder, stdio: 'inherit' },
  );
  console.error(
    await driver.kubectl(['get', 'pods,events', '-A', '--field-selector=metadata.namespace!=default']),
  );
}
process.exit(exitCode);
