// A small Kubernetes client for tests. A call takes about 1 ms, where starting kubectl takes about 100 ms.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Pool } from 'undici';

const DISCOVERY = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';
const MAX_THROTTLED_RETRIES = 20;

const ignoreNotFound = (error) => (error.status === 404 ? undefined : Promise.reject(error));

/** Like `kubectl get`, it adds the type to a list's items and leaves out `managedFields`. */
const asKubectlShows = ({ apiVersion, kind }, object) => {
  delete object.metadata.managedFields;
  return { apiVersion, kind, ...object };
};

/** A `type` is any name that kubectl accepts for a resource, such as `pods`, `pod` or `po`. */
export class KubeApi {
  #types = [];

  /** `kubeconfig` is a file in JSON, as the embedded cluster writes it. */
  constructor(kubeconfig, token) {
    const { cluster } = JSON.parse(readFileSync(kubeconfig, 'utf8')).clusters[0];
    const ca = Buffer.from(cluster['certificate-authority-data'], 'base64');
    this.pool = new Pool(cluster.server, { connect: { ca } });
    this.token = token;
  }

  /** Rejects with the API server's message, and with the HTTP status in `error.status`. */
  async request(method, path, { body, query, headers } = {}) {
    for (let retries = 0; ; retries++) {
      const response = await this.pool.request({
        method,
        path,
        query,
        body: body && JSON.stringify(body),
        headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json', ...headers },
      });
      const [status, text] = [response.statusCode, await response.body.text()];
      if (status < 300) return /json/.test(response.headers['content-type']) ? JSON.parse(text) : text;
      // The API server answers 429 while it fills the cache of a new CRD.
      if (status !== 429 || retries === MAX_THROTTLED_RETRIES) {
        const message = text.startsWith('{') ? JSON.parse(text).message : text;
        throw Object.assign(new Error(`${method} ${path} answered ${status}: ${message}`), { status });
      }
      await setTimeout(500);
    }
  }

  /** Undefined if the object does not exist. */
  async get(type, namespace, name) {
    const resource = await this.#byName(type);
    const object = await this.request('GET', pathOf(resource, namespace, name)).catch(ignoreNotFound);
    return object && asKubectlShows(resource, object);
  }

  async list(type, namespace) {
    const resource = await this.#byName(type);
    const { items } = await this.request('GET', pathOf(resource, namespace));
    return items.map((item) => asKubectlShows(resource, item));
  }

  async create(object) {
    const path = pathOf(await this.#byKind(object), object.metadata.namespace);
    return this.request('POST', path, { body: object, query: { fieldValidation: 'Strict' } });
  }

  /** The same request as `kubectl apply --server-side --force-conflicts`. */
  async apply(object) {
    const { namespace, name } = object.metadata;
    return this.request('PATCH', pathOf(await this.#byKind(object), namespace, name), {
      body: object,
      query: { fieldManager: 'kubectl', fieldValidation: 'Strict', force: true },
      headers: { 'content-type': 'application/apply-patch+yaml' },
    });
  }

  /** An array is sent as a JSON patch, and an object as a merge patch. */
  async patch(type, namespace, name, patch, subresource) {
    return this.request('PATCH', pathOf(await this.#byName(type), namespace, name, subresource), {
      body: patch,
      query: { fieldManager: 'kubectl-patch' },
      headers: { 'content-type': `application/${Array.isArray(patch) ? 'json' : 'merge'}-patch+json` },
    });
  }

  /** It does not wait for finalizers, and it accepts an object that is gone already. */
  async delete(type, namespace, name) {
    await this.request('DELETE', pathOf(await this.#byName(type), namespace, name), {
      body: { propagationPolicy: 'Background' },
    }).catch(ignoreNotFound);
  }

  async createToken(namespace, serviceAccount, spec = {}) {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${serviceAccount}/token`;
    return (await this.request('POST', path, { body: { spec } })).status.token;
  }

  /** The same question as `kubectl auth can-i VERB TYPE --as=USER`. */
  async canI(user, verb, type, namespace) {
    // Users can be impersonated, but discovery does not list them.
    const { group, plural } = type === 'users' ? { plural: type } : await this.#byName(type);
    const { status } = await this.request('POST', '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', {
      body: { spec: { resourceAttributes: { verb, group, resource: plural, namespace } } },
      headers: { 'impersonate-user': user },
    });
    return status.allowed;
  }

  /** A null value removes the label. */
  labelNamespace(name, labels) {
    return this.patch('namespace', undefined, name, { metadata: { labels } });
  }

  /** Each event about the named object, as `Reason: message`. */
  async eventsAbout(namespace, name) {
    return (await this.list('events', namespace))
      .filter(({ involvedObject }) => involvedObject.name === name)
      .map(({ reason, message }) => `${reason}: ${message}`)
      .join('\n');
  }

  #byName(type) {
    return this.#find(type, ({ names }) => names.includes(type));
  }

  #byKind({ apiVersion, kind }) {
    return this.#find(kind, (resource) => resource.apiVersion === apiVersion && resource.kind === kind);
  }

  /** Discovery is repeated for an unknown type, since a test may have added its CRD. */
  async #find(title, matches) {
    if (!this.#types.some(matches)) {
      const read = (path) => this.request('GET', path, { headers: { accept: DISCOVERY } });
      const roots = await Promise.all([read('/api'), read('/apis')]);
      this.#types = roots.flatMap(({ items }) => items.flatMap(resourcesOfGroup));
    }
    const resource = this.#types.find(matches);
    if (!resource) throw new Error(`The API server has no resource type “${title}”.`);
    return resource;
  }
}

const resourcesOfGroup = ({ metadata: { name: group }, versions }) =>
  versions.flatMap(({ version, resources = [] }) =>
    resources.map(({ resource, singularResource, shortNames = [], responseKind, scope }) => ({
      apiVersion: group ? `${group}/${version}` : version,
      group,
      kind: responseKind?.kind,
      plural: resource,
      names: [resource, singularResource, ...shortNames],
      namespaced: scope === 'Namespaced',
    })),
  );

const pathOf = ({ apiVersion, plural, namespaced }, namespace, name, subresource) =>
  [
    apiVersion.includes('/') ? '/apis' : '/api',
    apiVersion,
    namespaced && namespace && `namespaces/${namespace}`,
    plural,
    name,
    subresource,
  ]
    .filter(Boolean)
    .join('/');
