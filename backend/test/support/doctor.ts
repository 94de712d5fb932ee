import { execa } from 'execa';
import { ENTRY } from './launch';

/** Runs `slipway doctor` on the driver's cluster. It resolves whatever the exit code is. */
export function runDoctor({ access }) {
  const flags = ['--kubeconfig', access.kubeconfig, '--workload-url', access.url.replace('//', '//*.')];
  return execa(process.execPath, [ENTRY, 'doctor', ...flags], { reject: false });
}
