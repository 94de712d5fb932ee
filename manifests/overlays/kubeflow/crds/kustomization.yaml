# Kubeflow brings Notebook, and its Pipelines bring Viewer.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../crds/namespace
  - ../../../crds/settings
  - ../../../crds/installation
  - ../../../crds/imagestream
