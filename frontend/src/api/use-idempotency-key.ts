import { useState } from 'react';

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** One key for all attempts of a form, so that submitting again after a lost answer creates nothing twice. */
export function useIdempotencyKey() {
  const [key, setKey] = useState(newKey);
  return { headers: { 'idempotency-key': key }, renew: () => setKey(newKey()) };
}
