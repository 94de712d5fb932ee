apiVersion: v1
kind: Service
metadata: { name: slipway, namespace: slipway }
spec:
  selector: { app.kubernetes.io/name: slipway, app.kubernetes.io/component: dashboard }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: slipway-server, namespace: slipway }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: slipway, app.kubernetes.io/component: dashboard }
  policyTypes: [Ingress]
  ingress:
    # Open to all, because ingress controllers can run in any namespace. The server authenticates every caller.
    - ports: [{ port: 8080, protocol: TCP }]
    - ports: [{ port: 9090, protocol: TCP }]
      from:
        - podSelector: { matchLabels: { app.kubernetes.io/name: slipway } }
        - namespaceSelector: { matchLabels: { slipway.dev/monitoring: 'true' } }
