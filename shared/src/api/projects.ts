import { z } from 'zod';

export const projectParams = z.object({ project: z.string() });
export const namedParams = projectParams.extend({ name: z.string() });

export const projectSchema = z.object({
  name: z.string(),
  displayName: z.string(),
  canEdit: z.boolean().describe('Whether the caller may create workbenches here.'),
});
export type Project = z.infer<typeof projectSchema>;
