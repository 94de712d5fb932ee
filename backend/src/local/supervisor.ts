import type { ChildProcess } from 'node:child_process';
import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import { backOffMs, sleep } from '../lib/kube/back-off';
import type { DataDirectory } from './data-directory';
import { exitOf, terminate, type ProcessTree } from './processes';

export interface Daemon {
  name: string;
  command: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** How long the program may take to exit after SIGTERM. */
  graceMs?: number;
  onLine?: (line: string) => void;
  /** Polled after every start until it is true. */
  ready?: () => Promise<boolean>;
}

const READY_TIMEOUT_MS = 120_000;

/** Keeps the cluster's programs running, and stops them in the reverse of their order. */
export class Supervisor {
  private readonly running = new Map<Daemon, ChildProcess>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly processes: ProcessTree,
    private readonly directory: DataDirectory,
    private readonly env: NodeJS.ProcessEnv,
    private readonly print: (message: string) => void,
  ) {}

  /** Rejects if the first start fails. Later exits are followed by a restart. */
  async start(daemon: Daemon): Promise<void> {
    const { exit } = await this.launch(daemon, 'w');
    void this.restartOnExit(daemon, exit);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    for (const [daemon, child] of [...this.running].reverse()) await terminate(child, daemon.graceMs ?? 3000);
  }

  private logOf({ name }: Daemon): string {
    return join(this.directory.folder('logs'), `${name}.log`);
  }

  private async launch(daemon: Daemon, flags: 'w' | 'a'): Promise<{ exit: Promise<unknown> }> {
    const { signal } = this.stopping;
    signal.throwIfAborted();
    const child = this.processes.spawn(daemon.command, daemon.args, {
      cwd: this.directory.folder('run'),
      env: { ...this.env, ...daemon.env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.running.set(daemon, child);
    this.directory.write(`run/${daemon.name}.pid`, String(child.pid));
    const log = createWriteStream(this.logOf(daemon), { flags, mode: 0o600 });
    for (const input of [child.stdout, child.stderr]) {
      input?.pipe(log, { end: false });
      if (input && daemon.onLine) createInterface({ input }).on('line', daemon.onLine);
    }
    child.once('close', () => log.end());

    const ended = new AbortController();
    const exit = exitOf(child)
      .catch(() => undefined)
      .finally(() => ended.abort());
    const deadline = Date.now() + READY_TIMEOUT_MS;
    while (daemon.ready && !(await daemon.ready().catch(() => false))) {
      signal.throwIfAborted();
      if (ended.signal.aborted || Date.now() > deadline) {
        await terminate(child, 0);
        await finished(log);
        const tail = readFileSync(this.logOf(daemon), 'utf8').trimEnd().split('\n').slice(-5).join('\n');
        throw new Error(`${daemon.name} did not start. The end of ${this.logOf(daemon)} says:\n${tail}`);
      }
      await sleep(100, signal);
    }
    return { exit };
  }

  private async restartOnExit(daemon: Daemon, firstExit: Promise<unknown>): Promise<void> {
    const { signal } = this.stopping;
    for (let exit = firstExit, failures = 0; ;) {
      const began = Date.now();
      await exit;
      failures = Date.now() - began > 10_000 ? 1 : failures + 1;
      await sleep(backOffMs(failures, 500, 10_000), signal);
      if (signal.aborted) return;
      this.print(`${daemon.name} ended and is being started again. See ${this.logOf(daemon)}`);
      exit = this.launch(daemon, 'a').then(
        (launched) => launched.exit,
        () => undefined,
      );
    }
  }
}
