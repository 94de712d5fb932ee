import { isDeepStrictEqual } from 'node:util';
import { Problem } from './problem';

/**
 * Throws a 409 if a field no longer has the value that the caller read. `current` is the object as the API returns it.
 */
export function assertUnchanged(current: object, expected: Record<string, unknown> = {}): void {
  const now = new Map(Object.entries(JSON.parse(JSON.stringify(current)) as Record<string, unknown>));
  const errors = Object.keys(expected)
    .filter((field) => !isDeepStrictEqual(now.get(field), expected[field]))
    .map((field) => ({
      field,
      message: `Someone else has changed ${field} to ${JSON.stringify(now.get(field) ?? null).slice(0, 200)} since you read it. Nothing was saved.`,
    }));
  if (errors.length > 0) throw Problem.inFields(409, errors);
}
