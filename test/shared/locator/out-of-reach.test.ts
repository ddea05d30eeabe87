import { expect, test } from 'vitest';
import { whyOutOfReach } from '../../../shared/locator/out-of-reach';
import { button, captureOf, row, text } from '../capture/build';

const capture = captureOf(
  row([0, 0, 1080, 200], text('Milk', [0, 0, 300, 200]), button('Remove', [400, 50, 700, 150])),
  button('Pay', [0, 3000, 1080, 3200]),
);
const why = (index: number) => whyOutOfReach(capture, capture.nodes[index]!);

test('a row with a button in its middle is out of reach, and its label and the button are not', () => {
  expect(why(1)).toMatch(/button_2 "Remove" takes a tap there\. button_1 takes one at \d+, \d+\.$/);
  expect([why(2), why(3)]).toEqual([undefined, undefined]);
});

test('a node beyond the display is out of reach', () => {
  expect(why(4)).toContain('scrolled into view');
});
