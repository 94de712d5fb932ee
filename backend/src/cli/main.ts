#!/usr/bin/env node
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { ControllerFlags } from './controller';
import type { LocalFlags } from './local';
import { version } from './package-files';
import type { ServeFlags } from './serve';

function port(text: string): number {
  if (!/^\s*\d+\s*$/.test(text) || Number(text) < 1 || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a whole number from 1 to 65535.');
  return Number(text);
}

function origin(text: string): string {
  if (!/^\s*https?:\/\//i.test(text) || !URL.canParse(text) || new URL(text).pathname !== '/') {
    throw new InvalidArgumentError(
      'Give a scheme and a host with no path, such as https://slipway.example.org.',
    );
  }
  return new URL(text).origin;
}

/** Each flag `--some-name` can also be set as `SLIPWAY_SOME_NAME`. */
function option(flags: string, description: string): Option {
  const created = new Option(flags, description);
  return created.env(`SLIPWAY_${created.name().toUpperCase().replaceAll('-', '_')}`);
}

const userFolder = (variable: string, fallback: string) =>
  join(process.env[variable] || join(homedir(), fallback), 'slipway');

const program = new Command('slipway')
  .description('Jupyter workbenches and TensorBoards on Kubernetes and OpenShift.')
  .version(version);

const clusterCommand = (name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .addOption(
      option('--kubeconfig <file>', 'the cluster to use; in a Pod, its own service account by default'),
    )
    .addOption(
      option('--namespace <name>', 'the namespace of Slipway, its settings and its catalog').default(
        'slipway',
      ),
    )
    .addOption(
      option('--log-level <level>', 'how much to log')
        .choices(['debug', 'info', 'warn', 'error'])
        .default('info'),
    );

clusterCommand('serve', 'Run the API, the web UI and the gateway.')
  .addOption(option('--host <address>', 'the address to listen on').default('127.0.0.1'))
  .addOption(option('--port <number>', 'the port to listen on').argParser(port).default(8080))
  .addOption(
    option('--public-url <origin>', 'where browsers reach the dashboard')
      .argParser(origin)
      .makeOptionMandatory(),
  )
  .addOption(
    option(
      '--workload-url <pattern>',
      'where they reach workloads, such as https://*.work.example.org',
    ).makeOptionMandatory(),
  )
  .addOption(
    option(
      '--session-key-file <file>',
      'a secret of 32 characters or more, the same for all replicas',
    ).makeOptionMandatory(),
  )
  .action(async (flags: ServeFlags) => (await import('./serve')).serve(flags));

clusterCommand('controller', 'Run the reconcilers, the image importer and the admission webhook.')
  .addOption(
    option('--webhook-host <address>', 'the address that the webhook listens on').default('127.0.0.1'),
  )
  .addOption(option('--webhook-port <number>', 'its port').argParser(port).default(9443))
  .action(async (flags: ControllerFlags) => (await import('./controller')).controller(flags));

program
  .command('local')
  .description('Run all of Slipway on an embedded Kubernetes cluster.')
  .addOption(option('--port <number>', 'the port of the dashboard').argParser(port).default(8080))
  .addOption(
    option('--data-dir <folder>', 'where the cluster and its volumes are kept').default(
      userFolder('XDG_DATA_HOME', '.local/share'),
    ),
  )
  .addOption(
    option('--cache-dir <folder>', 'where tools and environments are installed').default(
      userFolder('XDG_CACHE_HOME', '.cache'),
    ),
  )
  .addOption(
    new Option('--ui-url <origin>', 'a development server that serves the UI').argParser(origin).hideHelp(),
  )
  .addOption(new Option('--watch', 'restart the server and controller when their source changes').hideHelp())
  .action(async (flags: LocalFlags) => (await import('./local')).local(flags));

await program.parseAsync().catch((error: unknown) => {
  console.error(`slipway: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
});
