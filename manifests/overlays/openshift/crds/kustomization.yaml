# OpenShift has ImageStreams of its own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../crds/namespace
  - ../../../crds/settings
  - ../../../crds/installation
  - ../../../crds/notebook
  - ../../../crds/viewer
