import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const LEAST_PERCENT = 30;
/** With less, the buffers of one upload set off full collections. */
const LEAST_BYTES = 100e6;

/** On a large machine V8 lets the heap grow to four times what is in use, and most of ours is a cache that stays. */
export function limitHeapGrowth(): void {
  const adjust = () => {
    const percent = Math.max(LEAST_PERCENT, (100 * LEAST_BYTES) / getHeapStatistics().used_heap_size);
    setFlagsFromString(`--heap-growing-percent=${Math.round(percent)}`);
  };
  adjust();
  setInterval(adjust, 250).unref();
}
