import { expect, test } from 'vitest';
import { describeSharing, untoldOrigins } from '../../../shared/agent/policy/sharing';
import { DEFAULT_SETTINGS } from '../../../shared/settings';

test('Moondream is named, and is new to a user who was told only of the model server', () => {
  const told = { ...DEFAULT_SETTINGS, toldProviders: ['https://api.openai.com'] };
  expect(describeSharing(told)).toBe('A run sends the text of each screen to api.openai.com.');
  expect(untoldOrigins(told)).toEqual([]);
  const grounded = { ...told, grounding: { ...told.grounding, by: 'moondream' as const } };
  expect(describeSharing(grounded)).toContain('a screenshot to Moondream at api.moondream.ai.');
  expect(untoldOrigins(grounded)).toEqual(['https://api.moondream.ai']);
});
