import { formatBytes, formatCores, parseQuantity } from '@slipway/shared/quantity';

/** Such as "2 CPU · 4 GiB". Empty if neither is set. */
export function formatResources(amounts: Record<string, string>): string {
  const [cpu, memory] = [parseQuantity(amounts.cpu), parseQuantity(amounts.memory)];
  return [cpu && formatCores(cpu), memory && formatBytes(memory)].filter(Boolean).join(' · ');
}
