import { defineKind } from '../../lib/kube/kinds';
import type { KubeObject } from '../../lib/kube/objects';

export interface WebhookConfiguration extends KubeObject {
  webhooks: {
    clientConfig: { caBundle?: string; url?: string; service?: { name: string; namespace: string } };
  }[];
}

export const WebhookConfigurations = defineKind<WebhookConfiguration>(
  'admissionregistration.k8s.io/v1',
  'ValidatingWebhookConfiguration',
  'validatingwebhookconfigurations',
);
/** Registered only when Kubeflow's controllers run the workloads. */
export const MutatingConfigurations = defineKind<WebhookConfiguration>(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  'mutatingwebhookconfigurations',
);
export const WEBHOOK_NAME = 'slipway';
