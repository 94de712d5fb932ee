# The Kubernetes overlay, with an Application that reports whether all of it is ready.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
  - application.yaml
components:
  - ../../labels/installed
