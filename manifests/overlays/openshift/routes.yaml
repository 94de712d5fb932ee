apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: slipway
  namespace: slipway
  labels: { app.kubernetes.io/component: dashboard }
spec:
  host: slipway.example.org
  to: { kind: Service, name: slipway }
  port: { targetPort: http }
  tls: { termination: edge, insecureEdgeTerminationPolicy: Redirect }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slipway-controller-routes
  namespace: slipway
  labels: { app.kubernetes.io/component: access }
rules:
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [route.openshift.io]
    resources: [routes/custom-host]
    verbs: [create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slipway-controller-routes
  namespace: slipway
  labels: { app.kubernetes.io/component: access }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: slipway-controller-routes }
subjects: [{ kind: ServiceAccount, name: slipway-controller, namespace: slipway }]
