# This namespace holds the catalog, so it is installed with the CRDs and is kept at an uninstall.
apiVersion: v1
kind: Namespace
metadata:
  name: slipway
  labels:
    pod-security.kubernetes.io/enforce: restricted
