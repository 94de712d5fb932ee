import { z } from 'zod';

export const listOf = <T extends z.ZodType>(item: T) => z.object({ items: z.array(item) });
export interface List<T> {
  items: T[];
}
