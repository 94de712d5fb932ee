/** On what Slipway makes for its own use. Uninstalling deletes whatever has these, so never put them on a user's data. */
export const SLIPWAY_LABELS = {
  'app.kubernetes.io/name': 'slipway',
  'app.kubernetes.io/instance': 'slipway',
  'app.kubernetes.io/part-of': 'slipway',
  'app.kubernetes.io/managed-by': 'slipway',
};

export const MANAGED_BY = 'app.kubernetes.io/managed-by';

/** On the Notebooks, Viewers and claims that users create through the API. */
export const DASHBOARD_LABELS = { 'opendatahub.io/dashboard': 'true', [MANAGED_BY]: 'slipway' };
