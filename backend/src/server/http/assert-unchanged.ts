import { isDeepStrictEqual } from 'node:util';
import { Problem } from './problem';

/** Refuses an edit of a field that someone else has changed since the caller read it. `current` is the API's view. */
export function assertUnchanged(current: object, expected: Record<string, unknown> = {}): void {
  const now = new Map(Object.entries(JSON.parse(JSON.stringify(current)) as Record<string, unknown>));
  const errors = Object.keys(expected)
    .filter((field) => !isDeepStrictEqual(now.get(field), expected[field]))
    .map((field) => ({
      field,
      message: `Someone else has changed ${field} meanwhile, to ${JSON.stringify(now.get(field) ?? null).slice(0, 200)}. Nothing was saved.`,
    }));
  if (errors.length > 0) throw Problem.inFields(409, errors);
}
