import { parseAmount } from '@slipway/shared/quantity';
import { Problem } from './problem';

/** Parses an amount as people type it into a Kubernetes quantity, or throws a 400 on `field`. */
export function parseAmountField(field: string, text: string, measure: 'cpu' | 'bytes'): string {
  const parsed = parseAmount(text, measure);
  if ('error' in parsed) throw Problem.inField(400, field, parsed.error);
  return parsed.quantity;
}

export const parseAmountFields = (field: string, { cpu, memory }: { cpu: string; memory: string }) => ({
  cpu: parseAmountField(`${field}.cpu`, cpu, 'cpu'),
  memory: parseAmountField(`${field}.memory`, memory, 'bytes'),
});
