// Makes the writes of Kubeflow's and Open Data Hub's controllers on the real API server. Their binaries do not run here.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import jsonPatch from 'fast-json-patch';
import { parse } from 'yaml';
import { createCa, issueCertificate } from '../../src/lib/tls/certificates';
import { until } from './driver';
import { statusOf } from './images';
import { listen } from './listen';
import { mutateAsOpenDataHub } from './open-data-hub';

/**
 * Kubeflow's Notebook controller, for one namespace. It copies each pod spec to a StatefulSet with the default rolling
 * update, and writes the replicas in the same request. Returns the function that stops it.
 */
export function runKubeflowController(driver, namespace) {
  const written = new Map();
  async function reconcile({
    apiVersion,
    kind,
    metadata: { name, uid, annotations = {}, deletionTimestamp },
    spec,
  }) {
    if (deletionTimestamp) return;
    const replicas = 'kubeflow-resource-stopped' in annotations ? 0 : 1;
    const existing = await driver.get('statefulset', namespace, name);
    const wanted = JSON.stringify([replicas, spec]);
    if (existing?.spec.replicas === replicas && written.get(uid) === wanted) return;
    const template = {
      metadata: { labels: { statefulset: name, 'notebook-name': name } },
      spec: spec.template.spec,
    };
    const ownerReferences = [{ apiVersion, kind, name, uid, controller: true }];
    await (existing
      ? driver.patch('statefulset', namespace, name, [
          { op: 'replace', path: '/spec/replicas', value: replicas },
          { op: 'replace', path: '/spec/template', value: template },
        ])
      : driver.kube.create({
          apiVersion: 'apps/v1',
          kind: 'StatefulSet',
          metadata: { namespace, name, ownerReferences },
          spec: { replicas, selector: { matchLabels: { statefulset: name } }, template },
        }));
    written.set(uid, wanted);
  }

  let stopped = false;
  const running = (async () => {
    for (; !stopped; await setTimeout(100))
      // Like the real controller, it tries a refused write again and again.
      await Promise.allSettled((await driver.list('notebooks', namespace)).map(reconcile));
  })();
  return () => {
    stopped = true;
    return running;
  };
}

/** Registers Open Data Hub's mutating webhook for one namespace. `options` is read at each call. */
export async function registerOpenDataHubWebhook(driver, namespace, options, onFinished) {
  const ca = await createCa('open-data-hub', 1);
  const server = createServer(
    await issueCertificate(ca, 'webhook', ['127.0.0.1'], 1),
    async (request, response) => {
      const { uid, object, oldObject } = (await json(request)).request;
      const [stream, tag] =
        object.metadata.annotations?.['notebooks.opendatahub.io/last-image-selection']?.split(':') ?? [];
      const newestBuild = stream && (await statusOf(driver, stream, tag))?.items?.[0].dockerImageReference;
      const patch = jsonPatch.compare(
        object,
        mutateAsOpenDataHub(object, oldObject, { ...options, newestBuild }),
      );
      response.end(
        JSON.stringify({
          apiVersion: 'admission.k8s.io/v1',
          kind: 'AdmissionReview',
          response: {
            uid,
            allowed: true,
            patchType: 'JSONPatch',
            patch: Buffer.from(JSON.stringify(patch)).toString('base64'),
          },
        }),
      );
    },
  );
  await driver.kube.create({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'open-data-hub' },
    webhooks: [
      {
        name: 'notebooks.opendatahub.io',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url: `https://${await listen(server, onFinished)}`, caBundle: btoa(ca.cert) },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
        rules: [
          {
            apiGroups: ['kubeflow.org'],
            apiVersions: ['v1'],
            resources: ['notebooks'],
            operations: ['CREATE', 'UPDATE'],
          },
        ],
      },
    ],
  });
}

/** Registers Slipway's own mutating webhook, as the `kubeflow` overlay does. */
export async function registerMutatingWebhook(driver) {
  const file = join(import.meta.dirname, '../../../manifests/overlays/kubeflow/mutating-webhook.yaml');
  const mutating = parse(readFileSync(file, 'utf8'));
  const { url } = (await driver.get('validatingwebhookconfiguration', undefined, 'slipway')).webhooks[0]
    .clientConfig;
  mutating.webhooks[0].clientConfig = { url: url.replace('validate', 'mutate') };
  await driver.apply(mutating);
  await until(
    async () =>
      (await driver.get('mutatingwebhookconfiguration', undefined, 'slipway')).webhooks[0].clientConfig
        .caBundle,
  );
}
