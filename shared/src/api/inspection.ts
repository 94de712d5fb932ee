import { z } from 'zod';

export const inspectionSchema = z.object({
  events: z
    .array(
      z.object({
        at: z.string(),
        warning: z.boolean(),
        about: z.string(),
        reason: z.string(),
        message: z.string(),
      }),
    )
    .describe('Newest first.'),
  containers: z
    .array(z.object({ name: z.string(), restarts: z.number() }))
    .describe('The Pod’s containers, the main one first.'),
  yaml: z.string().describe('The Notebook or Viewer.'),
  diagnosis: z.string().describe('A report for an admin. It contains no values of variables.'),
});
export type Inspection = z.infer<typeof inspectionSchema>;
