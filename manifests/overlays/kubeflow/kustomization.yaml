apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
  - mutating-webhook.yaml
components:
  - ../../labels/installed
patches:
  - { path: mode.yaml, target: { kind: Deployment } }
