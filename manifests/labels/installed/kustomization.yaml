# Five of the six recommended labels; each object sets its own component. Selectors are immutable, so they get none.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
labels:
  - includeSelectors: false
    includeTemplates: true
    pairs:
      app.kubernetes.io/name: slipway
      app.kubernetes.io/instance: slipway
      app.kubernetes.io/version: 0.1.0
      app.kubernetes.io/part-of: slipway
      app.kubernetes.io/managed-by: kustomize
