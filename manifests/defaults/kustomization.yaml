# No overlay includes these. The controller creates each if it is absent, so that an upgrade keeps admins' edits.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - settings.yaml
  - catalog.yaml
