# It has no spec, so applying it again leaves a hotfix image in place.
apiVersion: slipway.dev/v1
kind: Installation
metadata: { name: default }
