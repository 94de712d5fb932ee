// How the API refuses a choice beyond these limits is in test/api/idle-limits.test.ts.
import { expect, test } from 'vitest';
import { container, workbench } from '../../../test/support/observed';
import { idleLimitMs } from './idle-rules';

const NONE = { defaultMinutes: 0, maxMinutes: 0, gpuMinutes: 0 };
const RULES = { defaultMinutes: 60, maxMinutes: 240, gpuMinutes: 30 };
const GPU = { 'example.test/gpu': '1' };

test.each([
  ['no rule and no choice means never', NONE, undefined, {}, 0],
  ['a choice holds without rules', NONE, '15', {}, 15],
  ['the default holds without a choice', RULES, undefined, {}, 60],
  ['a choice overrides the default', RULES, '120', {}, 120],
  ['a choice of never overrides the default', { ...NONE, defaultMinutes: 60 }, '0', {}, 0],
  ['the maximum caps a choice made with kubectl', RULES, '241', {}, 240],
  ['the maximum caps never', RULES, '0', {}, 240],
  ['the maximum holds without a default', { ...NONE, maxMinutes: 240 }, undefined, {}, 240],
  ['a GPU caps the default', RULES, undefined, GPU, 30],
  ['a GPU caps a choice', RULES, '60', GPU, 30],
  ['a GPU allows a shorter choice', RULES, '10', GPU, 10],
  ['a GPU has no cap of its own unless one is set', { ...RULES, gpuMinutes: 0 }, '120', GPU, 120],
  ...['', 'soon', '-5', '525601'].map((text) => [`the annotation “${text}” is ignored`, RULES, text, {}, 60]),
])('%s', (_case, rules, chosen, amounts, minutes) => {
  const resource = workbench({ annotations: { 'slipway.dev/idle-minutes': chosen } });
  expect(idleLimitMs(resource, { containers: [container(amounts)] }, rules)).toBe(minutes * 60_000);
});
