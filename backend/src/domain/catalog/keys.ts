// Open Data Hub's keys wherever it has one for the purpose, so that its catalogs work unchanged.

export const STREAM_LABELS = {
  workbench: 'opendatahub.io/notebook-image',
  tensorboard: 'slipway.dev/tensorboard-image',
  runtime: 'opendatahub.io/runtime-image',
} as const;

export const STREAM_KEYS = {
  displayName: 'opendatahub.io/notebook-image-name',
  description: 'opendatahub.io/notebook-image-desc',
  order: 'opendatahub.io/notebook-image-order',
  hidden: 'opendatahub.io/notebook-image-hidden',
  kind: 'slipway.dev/kind',
  projects: 'slipway.dev/projects',
  homeFolder: 'slipway.dev/home-folder',
  port: 'slipway.dev/port',
} as const;

export const TAG_KEYS = {
  software: 'opendatahub.io/notebook-software',
  packages: 'opendatahub.io/notebook-python-dependencies',
  recommended: 'opendatahub.io/workbench-image-recommended',
  default: 'opendatahub.io/default-image',
  outdated: 'opendatahub.io/image-tag-outdated',
  buildCommit: 'opendatahub.io/notebook-build-commit',
  disabled: 'slipway.dev/disabled',
  retirement: 'slipway.dev/retired',
  version: 'slipway.dev/tensorboard-version',
  readsS3: 'slipway.dev/reads-s3',
  /** OpenShift's comma-separated list, in which `hidden` hides the tag. */
  keywords: 'tags',
} as const;
