# For objects that hold users' data. Their instance label differs, so an uninstall by label does not delete them.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
labels:
  - pairs:
      app.kubernetes.io/name: slipway
      app.kubernetes.io/instance: slipway-data
      app.kubernetes.io/version: 0.1.0
      app.kubernetes.io/component: data
      app.kubernetes.io/part-of: slipway
      app.kubernetes.io/managed-by: kustomize
