# Routers refuse wildcard hosts by default, so the controller makes a Route for each workload.
apiVersion: apps/v1
kind: Deployment
metadata: { name: both }
spec:
  template:
    spec:
      containers:
        - name: slipway
          env:
            - { name: SLIPWAY_WORKLOAD_ROUTES, value: 'true' }
            - { name: SLIPWAY_WORKLOAD_URL, value: 'https://*.apps.example.org' }
