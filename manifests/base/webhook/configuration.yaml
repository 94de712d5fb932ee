# Fails closed, but only for writes that could run something new. While the controller is down, no unlisted image
# is admitted, and stops, renames, deletes and status writes still work. The controller fills in caBundle.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: slipway
webhooks:
  - name: workloads.slipway.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    timeoutSeconds: 5
    clientConfig:
      service: { namespace: slipway, name: slipway-webhook, path: /validate }
    namespaceSelector:
      matchLabels: { slipway.dev/project: 'true' }
    rules:
      - apiGroups: [kubeflow.org]
        apiVersions: ['*']
        resources: [notebooks, viewers]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: create-start-or-change
        expression: >-
          request.operation == 'CREATE' || object.?spec != oldObject.?spec ||
          (oldObject.metadata.?annotations[?'kubeflow-resource-stopped'].hasValue()
              && !object.metadata.?annotations[?'kubeflow-resource-stopped'].hasValue())
          || (object.metadata.?annotations[?'slipway.dev/start-request'].hasValue()
              && object.metadata.?annotations[?'slipway.dev/start-request'] !=
          oldObject.metadata.?annotations[?'slipway.dev/start-request']) ||
          ['notebooks.opendatahub.io/last-image-selection', 'opendatahub.io/workbench-image-namespace',
              'image.openshift.io/triggers', 'slipway.dev/pinned-digest'
             ].exists(key, object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key])
