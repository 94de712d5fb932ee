# OpenShift brings ImageStream, and Open Data Hub brings Notebook.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../crds/namespace
  - ../../../crds/settings
  - ../../../crds/installation
  - ../../../crds/viewer
