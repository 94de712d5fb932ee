// Installs and builds whatever is missing or out of date. It uses only Node's own modules, since it runs before `npm ci`.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const filesUnder = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];

function step({ title, inputs, outputs, npmArguments }) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest('hex');
  const stamp = join(outputs[0], '.fingerprint');
  if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, 'utf8') === fingerprint) return;

  console.log(`${title}…`);
  rmSync(stamp, { force: true });
  const { status } = spawnSync('npm', npmArguments, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, fingerprint);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`Slipway needs Node 20.20 or later, and this is ${process.version}.`);
  process.exit(1);
}

// npm itself calls this script at the end of an install.
if (!process.argv.includes('--installed'))
  step({
    title: 'Installing npm packages',
    inputs: ['package-lock.json'],
    outputs: ['node_modules'],
    npmArguments: [
      ...(existsSync('node_modules') ? ['install', '--no-save'] : ['ci']),
      '--include=dev',
      '--no-dry-run',
      '--global=false',
      '--no-audit',
      '--no-fund',
    ],
  });
step({
  title: 'Building the server',
  inputs: ['package-lock.json', 'shared/src', 'backend/src', 'backend/build.js'],
  outputs: ['backend/dist'],
  npmArguments: ['run', '--silent', 'build', '--workspace', 'backend'],
});
step({
  title: 'Building the web UI',
  inputs: [
    'package-lock.json',
    'shared/src',
    'frontend/src',
    'frontend/public',
    'frontend/index.html',
    'frontend/vite.config.js',
  ],
  outputs: ['frontend/dist'],
  npmArguments: ['run', '--silent', 'build', '--workspace', 'frontend'],
});
