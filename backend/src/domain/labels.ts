/** On what Slipway makes for its own use. Uninstalling deletes whatever has these, so never put them on a user's data. */
export const SLIPWAY_LABELS = {
  'app.kubernetes.io/name': 'slipway',
  'app.kubernetes.io/instance': 'slipway',
  'app.kubernetes.io/part-of': 'slipway',
  'app.kubernetes.io/managed-by': 'slipway',
};
