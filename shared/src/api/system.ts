import { z } from 'zod';

const checkSchema = z.object({
  title: z.string(),
  status: z.enum(['ok', 'warning', 'error']),
  message: z.string(),
});
export type Check = z.infer<typeof checkSchema>;

export const systemSchema = z.object({
  version: z.string(),
  openShift: z.boolean(),
  notebookController: z.enum(['slipway', 'kubeflow', 'open-data-hub']),
  viewerController: z.enum(['slipway', 'kubeflow']),
  checks: z.array(checkSchema),
});
export type System = z.infer<typeof systemSchema>;
