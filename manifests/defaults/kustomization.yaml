# No overlay includes these. The controller makes each where it is absent, so that an upgrade undoes no admin's edit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - settings.yaml
  - catalog.yaml
