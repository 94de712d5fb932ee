export { workbenchKind as kind } from '../../src/domain/workbenches/notebook';

export const notebook = (namespace, name, containers, annotations = {}, spec = {}) => ({
  apiVersion: 'kubeflow.org/v1',
  kind: 'Notebook',
  metadata: { namespace, name, annotations },
  spec: { template: { spec: { containers, ...spec } } },
});

export const triggers = (...entries) => ({
  'image.openshift.io/triggers': JSON.stringify(
    entries.map(([container, name, namespace]) => ({
      from: { kind: 'ImageStreamTag', name, namespace },
      fieldPath: `spec.template.spec.containers[?(@.name=="${container}")].image`,
    })),
  ),
});

export const viewer = (namespace, name, tensorflowImage, spec) => ({
  apiVersion: 'kubeflow.org/v1beta1',
  kind: 'Viewer',
  metadata: { namespace, name },
  spec: {
    type: 'tensorboard',
    tensorboardSpec: { logDir: '/runs', tensorflowImage },
    podTemplateSpec: { spec },
  },
});
