# Open Data Hub runs and serves Notebooks. It has no Viewer controller, so Slipway's controller runs Viewers.
apiVersion: apps/v1
kind: Deployment
metadata: { name: both }
spec:
  template:
    spec:
      containers:
        - name: slipway
          env:
            - { name: SLIPWAY_NOTEBOOK_CONTROLLER, value: 'open-data-hub' }
            - { name: SLIPWAY_PLATFORM_URL, value: 'https://data-science-gateway.apps.example.org' }
