import { z } from 'zod';
import type { KubeObject } from './objects';

/** Undefined if the annotation is absent or malformed: anyone with kubectl can write anything there. */
export function jsonAnnotation<T>(
  object: KubeObject | undefined,
  key: string,
  schema: z.ZodType<T>,
): T | undefined {
  const text = object?.metadata.annotations?.[key];
  try {
    return text === undefined ? undefined : schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The kubelet expands `$(NAME)` in arguments and variables. This keeps a user's text as it is. */
export const escapeVariables = (text: string) => text.replace(/\$(?=[$(])/g, () => '$$');

/** Parses a string as JSON. Pipe it into the schema of the value. */
export const jsonString = z.string().transform((text, context) => {
  try {
    return JSON.parse(text) as unknown;
  } catch {
    context.addIssue('is not valid JSON');
    return z.NEVER;
  }
});
