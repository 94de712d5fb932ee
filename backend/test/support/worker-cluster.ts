// Each Vitest worker has one embedded cluster, which stays up from one test file to the next.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from '../../src/local/sockets';
import { until } from './driver';
import { localArguments, reservePort, scratchFolder } from './launch';
import { envWithShortTimings } from './timings';

const FIRST_INSTALL_MS = 600_000;

/** A process that has ended is a zombie until its parent collects it. */
function isRunning(pid) {
  try {
    return !/^State:\s+[ZX]/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

const launcherOf = (folder) => {
  const file = join(folder, 'launcher.pid');
  return existsSync(file) ? Number(readFileSync(file, 'utf8')) : undefined;
};

/**
 * The data directory of this worker's cluster, which is launched when a file first needs it.
 * With SLIPWAY_TEST_DATA_DIR set, the cluster that already runs there is used.
 */
export async function workerCluster() {
  if (process.env.SLIPWAY_TEST_DATA_DIR) return process.env.SLIPWAY_TEST_DATA_DIR;
  const folder = join(process.env.SLIPWAY_TEST_CLUSTERS, `worker ${process.env.VITEST_POOL_ID}`);
  const [dataDir, logFile] = [join(folder, 'data'), join(folder, 'launcher.log')];
  // Held until this process ends, so that the previous file's process is gone before the next file begins.
  await until(() => tryLock(folder));
  if (!launcherOf(folder)) {
    mkdirSync(folder, { recursive: true });
    // Vitest starts a new process for each file, so the launcher must not write to a pipe of this one.
    const log = openSync(logFile, 'w');
    const child = spawn(process.execPath, localArguments({ dataDir, port: await reservePort() }), {
      env: envWithShortTimings(),
      stdio: ['ignore', log, log],
    });
    child.unref();
    writeFileSync(join(folder, 'launcher.pid'), String(child.pid));
  }
  const output = () => readFileSync(logFile, 'utf8');
  await until(
    () => {
      if (!isRunning(launcherOf(folder))) throw new Error(`slipway local ended:\n${output()}`);
      return existsSync(join(dataDir, 'access.json'));
    },
    () => `slipway local to start:\n${output()}`,
    FIRST_INSTALL_MS,
  );
  return dataDir;
}

/** Vitest's global setup. It makes the folder for the clusters, and returns the function that stops them all. */
export default function setUpWorkerClusters() {
  const root = (process.env.SLIPWAY_TEST_CLUSTERS = scratchFolder());
  const stopAll = () => {
    const launchers = readdirSync(root)
      .map((name) => launcherOf(join(root, name)))
      .filter(isRunning);
    for (const pid of launchers) process.kill(pid, 'SIGINT');
    return launchers;
  };
  // Vitest skips the teardown when a signal ends it.
  process.once('exit', stopAll);
  return async () => {
    process.off('exit', stopAll);
    const launchers = stopAll();
    await until(
      () => !launchers.some(isRunning),
      () => 'the clusters to stop',
    );
    rmSync(root, { recursive: true, force: true });
  };
}
