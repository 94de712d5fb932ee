apiVersion: slipway.dev/v1
kind: Settings
metadata:
  name: default
  namespace: slipway
  labels:
    app.kubernetes.io/name: slipway
    app.kubernetes.io/instance: slipway-data
    app.kubernetes.io/version: 0.1.0
    app.kubernetes.io/component: data
    app.kubernetes.io/part-of: slipway
    app.kubernetes.io/managed-by: slipway
spec:
  allowedRegistries: [quay.io/jupyter, docker.io/tensorflow]
  # Docker Hub limits anonymous requests.
  importIntervalSeconds: 21600
