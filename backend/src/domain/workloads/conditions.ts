// The conditions that Slipway's controller adds to the status of a Notebook or Viewer.

/** True while the controller refuses to start the workload. */
export const START_BLOCKED_CONDITION = 'StartBlocked';

/** Holds what events said about a start that is stuck, because events expire. */
export const START_FAILURE_CONDITION = 'StartTrouble';
