import { readAmount } from '@slipway/shared/quantity';
import { Problem } from './problem';

/** A typed amount as a Kubernetes quantity, or a 400 on its field. */
export function parseAmountField(field: string, text: string, measure: 'cpu' | 'bytes'): string {
  const reading = readAmount(text, measure);
  if ('error' in reading) throw Problem.inField(400, field, reading.error);
  return reading.quantity;
}

export const parseAmountFields = (field: string, { cpu, memory }: { cpu: string; memory: string }) => ({
  cpu: parseAmountField(`${field}.cpu`, cpu, 'cpu'),
  memory: parseAmountField(`${field}.memory`, memory, 'bytes'),
});
