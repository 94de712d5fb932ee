# OpenShift serves ImageStreams, and Open Data Hub installs the Notebook CRD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../crds/namespace
  - ../../../crds/settings
  - ../../../crds/installation
  - ../../../crds/viewer
