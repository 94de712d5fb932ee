// Vite serves the UI with hot reload; the server and controller restart when their source changes.
import { spawn } from 'node:child_process';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';

const { values } = parseArgs({ options: { port: { type: 'string', default: '8080' } }, strict: false });
const backend = `http://127.0.0.1:${values.port}`;

const vite = await createServer({
  root: 'frontend',
  server: { host: '127.0.0.1', proxy: { '/api/': backend, '/auth/': backend } },
});
await vite.listen();

const uiUrl = `http://localhost:${vite.httpServer.address().port}`;
const local = spawn(
  process.execPath,
  [
    '--import',
    'tsx',
    'backend/src/cli/main.ts',
    'local',
    '--watch',
    '--ui-url',
    uiUrl,
    ...process.argv.slice(2),
  ],
  { stdio: 'inherit' },
);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => local.kill(signal));
local.on('exit', (code) => process.exit(code ?? 1));
