import { problemSchema } from '@slipway/shared/api/problem';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { PROBLEM_TYPE } from './problem';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const PROJECT_PATH = '/api/v1/projects/:project';

/** The error responses that any route may give, for its `response` schema. */
export const errorResponses = {
  '4xx': { description: 'Refused.', content: { [PROBLEM_TYPE]: { schema: problemSchema } } },
};

export const deleted = { 204: z.null().describe('Deleted.'), ...errorResponses };

/** For an action: no body, or an empty object. */
export const noBody = z.strictObject({}).nullish();

export const ADMIN_PATH = '/api/v1/admin';
