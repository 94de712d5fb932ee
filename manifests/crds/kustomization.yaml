# For a cluster that has none of these APIs. The other overlays each have a shorter list, in their own crds folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace
  - settings
  - installation
  - application
  - imagestream
  - notebook
  - viewer
