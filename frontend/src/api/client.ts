import { createClient } from '@slipway/shared/client/client';

/** Calls the server that served the page, with the session cookie. */
export const api = createClient({ baseUrl: '' });
