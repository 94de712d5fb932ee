import { z } from 'zod';

export const meSchema = z.object({
  username: z.string(),
  groups: z.array(z.string()),
  admin: z.boolean().describe('Whether the caller may update ImageStreams in the catalog namespace.'),
});
export type Me = z.infer<typeof meSchema>;

export const signInSchema = z.strictObject({ token: z.string().trim().min(1, 'Enter a token.').max(16_384) });
