import { rmSync } from 'node:fs';
import { afterAll } from 'vitest';
import { Driver } from './driver';
import { launch, reservePort, scratchFolder } from './launch';
import { envWithShortTimings } from './timings';

/** A cluster for one test file. Each call of the result starts it anew, with its data and the given flags. */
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
