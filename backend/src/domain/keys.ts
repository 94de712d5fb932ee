/** Annotations of Notebooks and Viewers. */
export const KEYS = {
  description: 'openshift.io/description',
  owner: 'opendatahub.io/username',
  selection: 'notebooks.opendatahub.io/last-image-selection',
  imageNamespace: 'opendatahub.io/workbench-image-namespace',
  imageDisplayName: 'opendatahub.io/image-display-name',
  buildCommit: 'notebooks.opendatahub.io/last-image-version-git-commit-selection',
  /** Its presence stops the workload, whatever its value. */
  stopped: 'kubeflow-resource-stopped',
  pin: 'slipway.dev/pinned-digest',
  stopCause: 'slipway.dev/stop-cause',
  keepUntil: 'slipway.dev/keep-until',
  lastActivity: 'notebooks.kubeflow.org/last-activity',
  /** The UID of a Pod that answered without its Jupyter token. */
  ignoresToken: 'slipway.dev/ignores-token',
  /** A new value asks for a fresh Pod. */
  startRequest: 'slipway.dev/start-request',
} as const;

/** On a pod template: which start it belongs to. */
export const STARTED_AT = 'slipway.dev/started-at';

/** On a Pod: the gateway removes the base path from requests to it. */
export const SERVES_AT_ROOT = 'slipway.dev/serves-at-root';

/** A condition on the resource, true while the controller will not start it. */
export const START_BLOCKED_CONDITION = 'StartBlocked';

export const MANAGED_BY = 'app.kubernetes.io/managed-by';
export const DASHBOARD_LABELS = {
  'opendatahub.io/dashboard': 'true',
  [MANAGED_BY]: 'slipway',
};

/** A condition on the resource that holds what events said about a start that is stuck. */
export const START_FAILURE_CONDITION = 'StartTrouble';
