import { expect, test } from 'vitest';
import { comparePackages } from './compare-packages';

const list = (versions) => Object.entries(versions).map(([name, version]) => ({ name, version }));

test('packages are matched by name and compared by version, with the risky changes first', () => {
  const changes = comparePackages(
    list({ Python: 'v3.9', Scikit_Learn: '1.4', boto3: '1', numpy: '2.1' }),
    list({ python: '3.10', 'scikit-learn': '1.4', polars: '1', numpy: '1.26' }),
  );
  expect(changes.map(({ name, change }) => `${name} ${change}`)).toEqual([
    'boto3 Removed',
    'numpy Downgraded',
    'python Upgraded',
    'polars Added',
    'scikit-learn Same',
  ]);
});
