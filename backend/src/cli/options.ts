// Parsers for command-line flags and their environment variables.
import { InvalidArgumentError, Option } from 'commander';

/** Each flag `--some-name` can also be set as `SLIPWAY_SOME_NAME`. */
export function option(flags: string, description: string): Option {
  const created = new Option(flags, description);
  return created.env(`SLIPWAY_${created.name().toUpperCase().replaceAll('-', '_')}`);
}

export function port(text: string): number {
  if (!/^\s*\d+\s*$/.test(text) || Number(text) < 1 || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a whole number from 1 to 65535.');
  return Number(text);
}

export function origin(text: string): string {
  if (!/^\s*https?:\/\//i.test(text) || !URL.canParse(text) || new URL(text).pathname !== '/')
    throw new InvalidArgumentError(
      'Give a scheme and a host with no path, such as https://slipway.example.org.',
    );
  return new URL(text).origin;
}

export function minutes(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 43_200))
    throw new InvalidArgumentError('Give a number of minutes, at most 43200 (30 days).');
  return Number(text);
}

/** A list separated by commas or spaces, in any letter case. */
export const someOf =
  <T extends string>(known: readonly T[]) =>
  (text: string): T[] =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => {
        const found = known.find((candidate) => candidate === word);
        if (!found) throw new InvalidArgumentError(`“${word}” is not one of ${known.join(', ')}.`);
        return found;
      });

/** Commander's boolean flags treat any value of their variable as true, even `false`, so these flags take a value. */
export function isOn(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (word !== 'true' && word !== 'false') throw new InvalidArgumentError('Give true or false.');
  return word === 'true';
}
