import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kind } from '../../../test/support/resources';
import { hostLabel, WorkloadAddresses } from './addresses';

const addresses = new WorkloadAddresses('https://*.example.org');
const named = fc.record({
  namespace: fc.stringMatching(/^[a-z][a-z0-9-]{0,62}$/),
  name: fc.stringMatching(/^[a-z][a-z0-9.-]{0,80}$/),
});

test('every workload has one valid DNS label, which leads back to it', () => {
  fc.assert(
    fc.property(named, (metadata) => {
      const label = hostLabel(kind, { metadata });
      expect(label).toMatch(/^[a-z][a-z0-9-]{1,62}$/);
      expect(addresses.labelOf(new URL(addresses.url(kind, { metadata })).host.toUpperCase())).toBe(label);
    }),
  );
});

test('names that join to the same text differ', () => {
  expect(hostLabel(kind, { metadata: { namespace: 'a-b', name: 'c' } })).not.toBe(
    hostLabel(kind, { metadata: { namespace: 'b', name: 'c-a' } }),
  );
});

test('a dashboard under the same domain is not a workload', () => {
  expect(addresses.labelOf('slipway.example.org')).toBeUndefined();
});

test('a pattern without a wildcard is refused', () => {
  expect(() => new WorkloadAddresses('https://example.org')).toThrow(/must look like/);
});
