import { z } from 'zod';

const quantity = z.string().max(40);
const amounts = z.strictObject({ cpu: quantity, memory: quantity });

export const sizeSchema = z.object({
  name: z.string(),
  displayName: z.string(),
  requests: amounts,
  limits: amounts,
});
export type Size = z.infer<typeof sizeSchema>;
