#!/usr/bin/env node
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SIGN_IN_METHODS } from '@slipway/shared/api/account';
import { Command, Option } from 'commander';
import type { ControllerFlags } from './controller';
import type { LocalFlags } from './local';
import { minutes, option, origin, port, someOf } from './options';
import { version } from './package-files';
import type { ServeFlags } from './serve';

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
    option('--sign-in <methods>', 'one or more of oidc, proxy and token').argParser(someOf(SIGN_IN_METHODS)),
  )
  .addOption(
    option(
      '--session-key-file <file>',
      'the keys that seal cookies, in place of the Secret slipway-session-keys',
    ),
  )
  .addOption(option('--session-minutes <number>', 'how long a sign-in lasts').argParser(minutes).default(720))
  .addOption(option('--sign-out-url <url>', 'where signing out leads, such as the proxy’s /oauth2/sign_out'))
  .addOption(
    option('--username-prefix <text>', 'what the cluster puts before a provider’s user names; - for nothing'),
  )
  .addOption(option('--groups-prefix <text>', 'and before its groups'))
  .addOption(option('--oidc-issuer <url>', 'the OpenID Connect provider'))
  .addOption(option('--oidc-client-id <id>', 'Slipway’s client there'))
  .addOption(option('--oidc-client-secret-file <file>', 'its secret, unless it is a public client'))
  .addOption(option('--oidc-scopes <list>', 'the scopes to ask for').default('openid email profile'))
  .addOption(option('--oidc-username-claim <name>', 'the claim that names the user').default('sub'))
  .addOption(option('--oidc-groups-claim <name>', 'the claim that lists their groups'))
  .addOption(
    option('--proxy-token-header <name>', 'the header in which the proxy forwards a token of the cluster'),
  )
  .addOption(option('--proxy-user-header <name>', 'or the one in which it names the user'))
  .addOption(option('--proxy-groups-header <name>', 'the one in which it lists their groups'))
  .addOption(option('--proxy-secret-file <file>', 'the secret with which it proves itself'))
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
