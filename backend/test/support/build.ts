import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** A global setup. The clusters run the build, so this rebuilds whatever is older than its source. */
export default function ensureBuildIsCurrent() {
  execFileSync(process.execPath, ['scripts/set-up.js', '--installed'], {
    cwd: join(import.meta.dirname, '../../..'),
    // Vitest sets NODE_ENV to `test`, with which Vite would bundle React's development build.
    env: { ...process.env, NODE_ENV: undefined },
    stdio: 'inherit',
  });
}
