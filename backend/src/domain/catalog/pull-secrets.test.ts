import { expect, test } from 'vitest';
import { assemblePullSecret, credentialsFor } from './pull-secrets';

const secrets = [
  assemblePullSecret({ name: 'a' }, { 'https://index.docker.io/v1/': 'hub', 'quay.io': 'host' }),
  assemblePullSecret({ name: 'b' }, { 'quay.io/team/lab': 'repository' }),
  { metadata: { name: 'malformed' }, data: { '.dockerconfigjson': 'e30=' } },
];

test.each([
  ['quay.io/team/lab:1', 'repository'],
  ['quay.io/team/lab-two:1', 'host'],
  ['jupyter/base:1', 'hub'],
  ['quay.io.example.org/team/lab:1', undefined],
])('%s gets the credentials of: %s', (pullSpec, expected) => {
  expect(credentialsFor(secrets, pullSpec)).toBe(expected);
});
