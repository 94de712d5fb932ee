import { z } from 'zod';
import { collectionSchema, stateSchema, workloadFields } from './workloads';

export const volumeSchema = z.object({
  name: z.string().describe('The name of the PersistentVolumeClaim.'),
  displayName: z.string(),
  size: z.string(),
  state: z.enum(['Pending', 'Bound', 'Growing', 'Lost', 'Deleting']),
  createdAt: z.string(),
  usedBy: z.array(
    z.object({
      collection: collectionSchema,
      name: z.string(),
      displayName: z.string(),
      state: stateSchema,
    }),
  ),
  orphaned: z.boolean().describe('No workbench or TensorBoard uses the volume, whether running or stopped.'),
});
export type Volume = z.infer<typeof volumeSchema>;

const size = z.string('Enter a size as text, such as "20Gi".').max(40);

export const createVolumeSchema = z.strictObject({ displayName: workloadFields.displayName, size });
export const growVolumeSchema = z.strictObject({ size });
