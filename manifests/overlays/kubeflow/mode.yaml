# Without Kubeflow Pipelines, set the Viewer controller to slipway, and apply crds/viewer too.
apiVersion: apps/v1
kind: Deployment
metadata: { name: both }
spec:
  template:
    spec:
      containers:
        - name: slipway
          env:
            - { name: SLIPWAY_NOTEBOOK_CONTROLLER, value: 'kubeflow' }
            - { name: SLIPWAY_VIEWER_CONTROLLER, value: 'kubeflow' }
            - { name: SLIPWAY_PLATFORM_URL, value: 'https://kubeflow.example.org' }
