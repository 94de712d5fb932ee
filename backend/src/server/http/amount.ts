import { readAmount } from '@slipway/shared/quantity';
import { Problem } from './problem';

/** Parses an amount as people type it into a Kubernetes quantity, or throws a 400 on `field`. */
export function parseAmountField(field: string, text: string, measure: 'cpu' | 'bytes'): string {
  const reading = readAmount(text, measure);
  if ('error' in reading) throw Problem.inField(400, field, reading.error);
  return reading.quantity;
}

export const parseAmountFields = (field: string, { cpu, memory }: { cpu: string; memory: string }) => ({
  cpu: parseAmountField(`${field}.cpu`, cpu, 'cpu'),
  memory: parseAmountField(`${field}.memory`, memory, 'bytes'),
});
