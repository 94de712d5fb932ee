# The spec is left out, so that applying this file again does not remove a hotfix image.
apiVersion: slipway.dev/v1
kind: Installation
metadata: { name: default }
