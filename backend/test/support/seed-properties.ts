import fc from 'fast-check';

fc.configureGlobal({ seed: 20260101, numRuns: 200 });
