import { z } from 'zod';

export const volumeSchema = z.object({
  name: z.string().describe('The name of the PersistentVolumeClaim.'),
  size: z.string(),
});
export type Volume = z.infer<typeof volumeSchema>;
