import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanReference, withDockerDefaults, parseReference } from './image-reference';
import { parseSelection } from './selection';

const digest = `sha256:${'a'.repeat(64)}`;

test.each([
  [
    'registry.example.test:5443/ml/lab:3.2',
    { registry: 'registry.example.test:5443', path: 'ml/lab', tag: '3.2' },
  ],
  ['registry.example.test:5443/ml/lab', { registry: 'registry.example.test:5443', path: 'ml/lab' }],
  [`localhost/lab:3.2@${digest}`, { registry: 'localhost', path: 'lab', tag: '3.2', digest }],
  ['team/a/b/c:v1.10', { path: 'team/a/b/c', tag: 'v1.10' }],
])('reads %s', (text, parts) => {
  expect(parseReference(text)).toEqual(parts);
});

test.each([
  [`a.test/lab@${digest.slice(0, -1)}`, /64 hexadecimal/],
  ['a.test/Lab', /lower-case/],
  ['not a url', /lower-case/],
  ['lab:-1', /A tag has/],
  ['a..b:c:d/lab', /not a registry host/],
  ['a'.repeat(100_000), /at most 255/],
])('refuses %#', (text, reason) => {
  expect(parseReference(text).error).toMatch(reason);
});

test('fills in Docker Hub', () => {
  expect(withDockerDefaults(parseReference('alpine:3'))).toEqual({
    registry: 'docker.io',
    path: 'library/alpine',
  });
  expect(withDockerDefaults(parseReference('index.docker.io/a/b'))).toEqual({
    registry: 'docker.io',
    path: 'a/b',
  });
});

test('a selection ignores spaces and the case of the stream', () => {
  expect(parseSelection('\uFEFF JupyterLab:4.6\r\n')).toEqual({ stream: 'jupyterlab', tag: '4.6' });
});

test('nothing with a registry path or a digest is a selection', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom('/', '@'), fc.string(), (before, mark, after) => {
      expect(parseSelection(`${before}${mark}${after}:1`)).toBeUndefined();
    }),
  );
});

test.each([
  ['\uFEFF docker pull "Quay.io/Team/Lab:RC1"\r\n', 'quay.io/team/lab:RC1'],
  ['https://registry.example.test:5443/ml/lab', 'registry.example.test:5443/ml/lab:latest'],
  [`docker://a.test/lab@${digest.toUpperCase()}\t`, `a.test/lab@${digest}`],
])('%j is cleaned to %s', (pasted, clean) => {
  expect(cleanReference(pasted)).toBe(clean);
  expect(cleanReference(clean)).toBe(clean);
});
