# For clusters without Kubeflow's CRD. It validates the fields that Slipway reads and keeps the rest of the
# pod spec, which the API server checks when the controller writes the StatefulSet.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: notebooks.kubeflow.org
spec:
  group: kubeflow.org
  scope: Namespaced
  names: { kind: Notebook, plural: notebooks, singular: notebook }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
        - { name: Image, type: string, jsonPath: '.spec.template.spec.containers[0].image' }
        - { name: Ready, type: integer, jsonPath: .status.readyReplicas }
        - { name: Stopped, type: string, jsonPath: .metadata.annotations.kubeflow-resource-stopped }
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                template:
                  type: object
                  properties:
                    spec:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        containers: &containers
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            required: [name]
                            properties:
                              name: { type: string }
                              image: { type: string }
                              workingDir: { type: string }
                              resources:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  requests: &amounts
                                    type: object
                                    additionalProperties: { x-kubernetes-preserve-unknown-fields: true }
                                  limits: *amounts
                              env:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  required: [name]
                                  properties: { name: { type: string }, value: { type: string } }
                              envFrom: &objects
                                type: array
                                items: { type: object, x-kubernetes-preserve-unknown-fields: true }
                              ports:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  required: [containerPort]
                                  properties: { containerPort: { type: integer } }
                              volumeMounts:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  required: [name, mountPath]
                                  properties: { name: { type: string }, mountPath: { type: string } }
                        initContainers: *containers
                        volumes: *objects
                        tolerations: *objects
            status:
              type: object
              properties:
                readyReplicas: { type: integer }
                containerState: { type: object, x-kubernetes-preserve-unknown-fields: true }
                conditions: *objects
