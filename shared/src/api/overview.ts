import { z } from 'zod';
import { maxLengthMessage } from './edits';
import { collectionSchema, stateSchema } from './workloads';

const targetSchema = z.strictObject({
  collection: collectionSchema,
  project: z.string().max(63),
  name: z.string().max(253),
});

export const usageSchema = targetSchema.extend({
  displayName: z.string(),
  owner: z.string().nullable(),
  state: stateSchema,
  image: z.string(),
  size: z.string().nullable(),
  cpu: z.number().describe('Cores reserved.'),
  memory: z.number().describe('Bytes reserved.'),
  gpus: z.number(),
  lastActiveAt: z
    .string()
    .nullable()
    .describe('Null if the workload is not running, or does not report activity.'),
  ignoresToken: z
    .boolean()
    .describe('The workbench’s Jupyter answers without a token, so only a NetworkPolicy protects it.'),
  canStop: z.boolean().describe('Whether the caller may stop the workload.'),
});
export type Usage = z.infer<typeof usageSchema>;

export const bulkStopSchema = z.strictObject({
  targets: z.array(targetSchema).min(1).max(1000, 'Stop at most 1000 workloads at a time.'),
  reason: z
    .string('Tell the owners why.')
    .trim()
    .min(1, 'Tell the owners why.')
    .max(500, maxLengthMessage(500)),
});

export const stopOutcomeSchema = targetSchema.extend({ error: z.string().nullable() });
export type StopOutcome = z.infer<typeof stopOutcomeSchema>;
