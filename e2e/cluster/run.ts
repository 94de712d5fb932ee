// `npm run test:cluster`: installs the programs, then runs in-namespaces.ts in private network, mount and PID namespaces.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { until } from '../../backend/test/support/driver';
import { installPrograms } from './programs';

const NEEDED = ['unshare', 'ip', 'iptables', 'containerd', 'runc', 'buildah', 'busybox'];
const missing = NEEDED.filter((name) => !which.sync(name, { nothrow: true }));
if (process.getuid?.() !== 0 || missing.length > 0) {
  console.error(
    `This test needs Linux, root, and the Debian packages that .ci/run installs. Missing: ${missing.join(', ') || 'root'}.`,
  );
  process.exit(1);
}

/** containerd's cgroups outlive the namespaces, so they are removed afterwards. */
const cgroups = () =>
  ['', ...readdirSync('/sys/fs/cgroup')].flatMap((controller) => {
    const parent = join('/sys/fs/cgroup', controller, 'k8s.io');
    try {
      return [
        ...readdirSync(parent).flatMap((name) => (/^[0-9a-f]{64}$/.test(name) ? join(parent, name) : [])),
        parent,
      ];
    } catch {
      return [];
    }
  });

await installPrograms();
const folder = mkdtempSync(join(tmpdir(), 'slipway-cluster-'));
const before = cgroups();
await execa('npm', ['pack', '--silent', '--pack-destination', folder], { stderr: 'inherit' });
const isolation = ['--net', '--mount', '--pid', '--fork', '--mount-proc', '--kill-child'];
const command = [
  process.execPath,
  '--import',
  'tsx',
  join(import.meta.dirname, 'in-namespaces.ts'),
  folder,
  ...process.argv.slice(2),
];
// The first process of a PID namespace must reap orphans, which a shell does and Node does not.
const run = execa('unshare', [...isolation, 'sh', '-c', '"$@"; exit $?', 'sh', ...command], {
  stdio: 'inherit',
  reject: false,
});

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => run.kill('SIGKILL'));
const { exitCode } = await run;

// A cgroup cannot be removed until its last process has ended.
for (const group of cgroups())
  if (!before.includes(group))
    await until(() =>
      rmdir(group).then(
        () => true,
        () => false,
      ),
    );
rmSync(folder, { recursive: true, force: true });
process.exit(exitCode ?? 1);
