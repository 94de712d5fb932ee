import { expect, test } from 'vitest';
import { KEYS } from '../../domain/keys/keys';
import { planImage } from './hotfix';

const deployment = (image, version, record) => ({
  metadata: { labels: { 'app.kubernetes.io/version': version }, annotations: { [KEYS.hotfix]: record } },
  spec: { template: { spec: { containers: [{ image }] } } },
});
const { record } = planImage(deployment('app:1', '1'), 'fix:a');

test('clearing goes back to the default, also after a second hotfix', () => {
  expect(planImage(deployment('fix:a', '1', record), undefined)).toMatchObject({ image: 'app:1' });
  const second = planImage(deployment('fix:a', '1', record), 'fix:b');
  expect(planImage(deployment(second.image, '1', second.record), undefined).image).toBe('app:1');
});

test('an upgrade under a hotfix changes the default, and not what runs', () => {
  expect(planImage(deployment('app:2', '2', record), 'fix:a')).toMatchObject({
    image: 'fix:a',
    defaultImage: 'app:2',
  });
  expect(planImage(deployment('fix:a', '2', record), undefined).image).toBe('fix:a');
});
