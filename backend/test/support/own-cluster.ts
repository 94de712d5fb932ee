import { rmSync } from 'node:fs';
import { afterAll } from 'vitest';
import { Driver } from './driver';
import { launch, reservePort, scratchFolder } from './launch';
import { envWithShortTimings } from './timings';

/**
 * A cluster for a test file whose changes cannot be undone. Each call of the returned function launches the cluster
 * again, with the same data directory and the given environment variables.
 */
export function useOwnCluster() {
  const dataDir = scratchFolder();
  let run;
  afterAll(async () => {
    await run?.signal('SIGINT');
    rmSync(dataDir, { recursive: true, force: true });
  });
  return async (variables = {}) => {
    await run?.signal('SIGINT');
    run = launch({ dataDir, port: await reservePort(), env: { ...envWithShortTimings(), ...variables } });
    await run.ready;
    return new Driver(dataDir);
  };
}
