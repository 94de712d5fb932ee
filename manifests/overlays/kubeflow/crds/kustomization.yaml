# Kubeflow installs the Notebook CRD, and Kubeflow Pipelines the Viewer CRD.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../crds/namespace
  - ../../../crds/settings
  - ../../../crds/installation
  - ../../../crds/imagestream
