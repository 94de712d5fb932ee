// Drives a running cluster from outside: HTTP for Slipway, and the real kubectl for Kubernetes.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { Agent, request } from 'undici';

export const unique = (prefix) => `${prefix}-${randomBytes(3).toString('hex')}`;

/** The system resolver may not know `*.localhost`. */
export const loopback = new Agent({
  connect: {
    lookup: (_host, { all }, done) =>
      all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4),
  },
});

/** Polls until `read` gives something truthy, and returns that. */
export async function until(read, describe = () => String(read), timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await setTimeout(100)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}

export class Driver {
  constructor(dataDir = process.env.SLIPWAY_TEST_DATA_DIR) {
    this.dataDir = dataDir;
    this.access = JSON.parse(readFileSync(join(dataDir, 'access.json'), 'utf8'));
  }

  /** `as` is a local account, any other token, or null for nobody. */
  async http(url, { as = 'scientist', method = 'GET', json, headers = {}, body, signal } = {}) {
    const response = await request(new URL(url, this.access.url), {
      dispatcher: loopback,
      signal,
      method,
      body: json === undefined ? body : JSON.stringify(json),
      headers: {
        ...(as && { authorization: `Bearer ${this.access.tokens[as] ?? as}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.body.text();
    const isJson = text && /json/.test(response.headers['content-type']);
    return {
      status: response.statusCode,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  api(method, path, json, as = 'scientist') {
    return this.http(`/api/v1/${path}`, { method, json, as });
  }

  spawnKubectl(args, { as = 'admin', input } = {}) {
    const { bin, kubeconfig } = this.access;
    const common = [
      '--kubeconfig',
      kubeconfig,
      '--context',
      as,
      '--cache-dir',
      join(this.dataDir, 'run/kubectl'),
    ];
    return execa(join(bin, 'kubectl'), [...common, ...args], { input });
  }

  async kubectl(args, options) {
    return (await this.spawnKubectl(args, options)).stdout;
  }

  async crane(...args) {
    return (await execa(join(this.access.bin, 'crane'), args)).stdout;
  }

  apply(objects, as) {
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [objects].flat() });
    return this.kubectl(['apply', '--server-side', '--force-conflicts', '-f', '-'], { input, as });
  }

  /** Undefined if it does not exist. */
  async get(kind, namespace, name) {
    const text = await this.kubectl(['get', kind, name, '-n', namespace, '--ignore-not-found', '-o', 'json']);
    return text ? JSON.parse(text) : undefined;
  }

  async list(kind, namespace) {
    return JSON.parse(await this.kubectl(['get', kind, '-n', namespace, '-o', 'json'])).items;
  }

  patch(kind, namespace, name, patch, { as, flags = [] } = {}) {
    const type = Array.isArray(patch) ? 'json' : 'merge';
    return this.kubectl(
      ['patch', kind, name, '-n', namespace, '--type', type, '-p', JSON.stringify(patch), ...flags],
      { as },
    );
  }

  grant(namespace, role, ...users) {
    return this.kubectl([
      'create',
      'rolebinding',
      unique(role),
      '-n',
      namespace,
      `--clusterrole=slipway-project-${role}`,
      ...users.map((user) => `--user=${user}`),
    ]);
  }

  /** Someone new, as a service account. With a role, it returns once Slipway lets them in. */
  async account(namespace, role) {
    const account = unique('user');
    await this.kubectl(['create', 'serviceaccount', account, '-n', namespace]);
    const name = `system:serviceaccount:${namespace}:${account}`;
    if (role) await this.grant(namespace, role, name);
    const token = await this.kubectl(['create', 'token', account, '-n', namespace]);
    if (role)
      await until(
        async () => (await this.api('GET', `projects/${namespace}/rights`, undefined, token)).status === 200,
      );
    return { name, token };
  }

  /** A new project in which `scientist` is an editor. */
  async project(name = unique('team')) {
    await this.apply({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: {
        name,
        labels: {
          'slipway.dev/project': 'true',
          ...(this.access.baseLayer && { 'pod-security.kubernetes.io/enforce': 'restricted' }),
        },
      },
    });
    await this.grant(name, 'editor', 'scientist');
    await until(() => this.get('rolebinding', name, 'slipway-server'));
    return name;
  }

  removeNamespace(name) {
    return this.kubectl(['delete', 'namespace', name, '--wait=false']);
  }

  /** Returns the function that puts the old values back. */
  async changeSettings(changes) {
    const { spec } = await this.get('settings', 'slipway', 'default');
    await this.patch('settings', 'slipway', 'default', { spec: changes });
    return () =>
      this.patch('settings', 'slipway', 'default', [{ op: 'replace', path: '/spec', value: spec }]);
  }

  async create(project, body, collection = 'workbenches') {
    const response = await this.api('POST', `projects/${project}/${collection}`, body);
    if (response.status !== 201) throw new Error(`Create answered ${response.status}: ${response.text}`);
    return response.body;
  }

  /** Waits for a workload to reach a state, or to pass a check. */
  async reach({ project, name }, wanted, collection = 'workbenches') {
    const passes = typeof wanted === 'string' ? (item) => item.state === wanted : wanted;
    let last;
    const read = async () => {
      last = await this.api('GET', `projects/${project}/${collection}/${name}`);
      return last.status === 200 && passes(last.body) && last.body;
    };
    // A first start of a real image installs it.
    return until(
      read,
      () => `${name} to be ${wanted}: ${last.text}`,
      wanted === 'Running' ? 300_000 : 60_000,
    );
  }

  act({ project, name }, action, collection = 'workbenches') {
    return this.api('POST', `projects/${project}/${collection}/${name}/${action}`);
  }

  /** Kills one of the cluster's own programs. The launcher starts it again. */
  signalProgram(name, signal = 'SIGKILL') {
    process.kill(Number(readFileSync(join(this.dataDir, `run/${name}.pid`), 'utf8')), signal);
  }
}
