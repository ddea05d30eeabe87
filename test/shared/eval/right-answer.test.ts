import { expect, test } from 'vitest';
import { differencesOf } from '../../../shared/eval/results';
import { isRightAnswer } from '../../../shared/eval/right-answer';

const GOAL = 'What does the 500 ml pack cost?';

test.each([
  ['₹29', '29', true],
  ['The 500 ml pack costs Rs.29.', '₹29', true],
  ['₹1,250.00', '1250', true],
  ['4.5', '$4.50', true],
  ['−₹5', '-5', true],
  ['₹29 or ₹57', '29', false],
  ['29,57', '29', false],
  ['29-57', '29', false],
  ['₹290', '29', false],
  ['29.5', '29', false],
  ['-29', '29', false],
  ['100', '1', false],
  ['The 500 ml pack', '29', false],
  [undefined, '29', false],
  ['blue horizon.', 'Blue Horizon', true],
  ['Blue Horizon or Night Drive', 'Blue Horizon', false],
  ['👎', '👍', false],
])('%s, where %s is right: %s', (answer, right, isRight) => {
  expect(isRightAnswer(answer, right, GOAL)).toBe(isRight);
});

test('repeating the choices in the goal is no answer', () => {
  expect(['3 or 4', '4'].map((answer) => isRightAnswer(answer, '4', 'Are there 3 or 4?'))).toEqual([false, true]);
});

test('results made under other instructions are told apart in words', () => {
  const setup = (instructions: string) => ({ mode: 'tasks' as const, subject: 'm', settings: { instructions } });
  expect(differencesOf(setup('a'), setup('b'))).toEqual([expect.stringContaining('other instructions to the model')]);
});
