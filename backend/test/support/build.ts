import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** A global setup. The clusters run the build, so this rebuilds whatever is older than its source. */
export default function ensureBuildIsCurrent() {
  execFileSync(process.execPath, ['scripts/set-up.js', '--installed'], {
    cwd: join(import.meta.dirname, '../../..'),
    stdio: 'inherit',
  });
}
