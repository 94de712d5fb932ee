apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - installation.yaml
components:
  - ../../labels/installed
labels:
  - includeTemplates: true
    pairs: { app.kubernetes.io/component: controller }
