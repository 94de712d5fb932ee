# It holds the catalog, so it comes with the CRDs and outlives an uninstall.
apiVersion: v1
kind: Namespace
metadata:
  name: slipway
  labels:
    pod-security.kubernetes.io/enforce: restricted
