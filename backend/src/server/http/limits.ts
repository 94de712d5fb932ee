/** Each holds for one user on one replica. docs/security.md states them. */
export const LIMITS = {
  bodyBytes: 1024 * 1024,
  requestsPerMinute: 6000,
  streams: 50,
  sockets: 500,
};
