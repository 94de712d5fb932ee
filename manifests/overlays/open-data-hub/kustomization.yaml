apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../openshift
patches:
  - { path: mode.yaml, target: { kind: Deployment } }
