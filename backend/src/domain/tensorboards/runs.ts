import type { RunLocation } from '@slipway/shared/run-location';

export interface LocatedRun extends RunLocation {
  name: string;
}

export const CREDENTIAL_KEYS = ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'];
/** Open Data Hub's data connections store the endpoint in the same Secret as the credentials. */
export const ENDPOINT_KEY = 'AWS_S3_ENDPOINT';
