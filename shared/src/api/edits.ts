import { z } from 'zod';

/**
 * Lets two people edit one object at once. Changes to different fields merge, and changes to the same field conflict.
 */
export const expectedSchema = z
  .record(z.string(), z.unknown())
  .optional()
  .describe(
    'The values that the changed fields had when they were read. If one has changed since, the answer is 409.',
  );

export const maxLengthMessage = (length: number) => `Use at most ${length} characters.`;

/**
 * The name of an existing Kubernetes object. An empty name is accepted here, so that the route can give a better error.
 */
export const objectName = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .regex(/^([a-z0-9][a-z0-9.-]*)?$/, 'A name has only letters, digits, “.” and “-”.');

export const idempotencyHeaders = z.object({
  'idempotency-key': z
    .string()
    .min(1)
    .max(255, maxLengthMessage(255))
    .optional()
    .describe('A random value. Sending the same request with it again returns what the first one created.'),
});
