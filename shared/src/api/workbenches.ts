import { z } from 'zod';
import { editFields, workloadFields, workloadSchema } from './workloads';

const amounts = z.record(z.string(), z.string());

export const workbenchSchema = workloadSchema.extend({
  size: z.string().nullable().describe('The size that was chosen. `resources` holds what it meant then.'),
  resources: z.object({ requests: amounts, limits: amounts }),
  homeVolume: z.string().nullable(),
});
export type Workbench = z.infer<typeof workbenchSchema>;

export const createWorkbenchSchema = z.strictObject({
  ...workloadFields,
  size: z.string().trim().max(63).optional().describe('The first size if left out.'),
});
export type CreateWorkbench = z.infer<typeof createWorkbenchSchema>;

export const editWorkbenchSchema = createWorkbenchSchema
  .pick({ displayName: true, description: true, imageSelection: true, imageNamespace: true })
  .partial()
  .extend(editFields);
export type EditWorkbench = z.infer<typeof editWorkbenchSchema>;
