import { setFlagsFromString } from 'node:v8';

/**
 * By default V8 lets the heap grow to four times its live size between full collections, and most of ours is a watch
 * cache that is never freed. A lower percentage would make the buffers of a large upload trigger full collections.
 */
export const limitHeapGrowth = () => setFlagsFromString('--heap-growing-percent=50');
