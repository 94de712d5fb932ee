import { z } from 'zod';

const quantity = z.union([z.string(), z.number().transform(String)]);
const amounts = z.object({ cpu: quantity.pipe(z.string()), memory: quantity.pipe(z.string()) });

export const sizeSchema = z.object({
  name: z.string(),
  displayName: z.string(),
  requests: amounts,
  limits: amounts,
});
export type Size = z.infer<typeof sizeSchema>;
