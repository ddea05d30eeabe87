import { expect, test } from 'vitest';
import type { Point } from '../../../shared/geometry';
import { stepOf } from '../../../shared/recording/gestures';
import { button, captureOf, node } from '../capture/build';

const field = (text: string, more = {}) =>
  node('EditText', [0, 600, 1080, 700], {
    'resource-id': 'shop:id/name',
    text,
    clickable: true,
    focused: true,
    ...more,
  });
const screen = (text = '', more = {}) => ({
  ...captureOf(
    button('Mail', [0, 200, 1080, 300]),
    node('SeekBar', [0, 400, 1000, 500], { 'content-desc': 'Volume', focusable: true }),
    field(text, more),
  ),
  facts: { keyboardShown: true, keyboardBounds: [0, 1600, 1080, 2400] as const },
});
const touch = (from: Point, to = from, endMs = 80) =>
  ({ kind: 'touch', from, to, startMs: 0, endMs, isLifted: true }) as const;

test.for([
  [touch([500, 250], [505, 252]), { type: 'tap', target: { id: 'button_1' } }],
  [touch([500, 250], [500, 250], 700), { type: 'long_press', target: { id: 'button_1' } }],
  [touch([500, 250], [500, 250], 450), { type: 'long_press', target: { id: 'button_1' } }],
  [touch([900, 250], [200, 260]), { type: 'swipe', direction: 'left', target: { id: 'button_1' } }],
  [touch([100, 450], [750, 450]), { type: 'set_progress', value: 75 }],
  [touch([500, 1200]), { type: 'tap_at', x: 500, y: 1200 }],
] as const)('a touch becomes a step on what lies under it: %#', ([gesture, step]) => {
  expect(stepOf(gesture, screen(), screen())?.step).toMatchObject(step);
});

test("a key of the phone's own keyboard is typing, and gives away no place in a password", () => {
  const key = touch([123, 2000]);
  expect(stepOf(key, screen('M'), screen('Mü'))?.step).toMatchObject({ type: 'type', text: 'Mü' });
  const secret = stepOf(key, screen('', { password: true }), screen('•', { password: true }));
  expect([secret?.step, JSON.stringify(secret).includes('123')]).toMatchObject([{ text: '{{secret}}' }, false]);
});

test('a field that was emptied is cleared, though a dump then gives its hint as its text', () => {
  expect(stepOf({ kind: 'typing', text: '' }, screen('Max'), screen('Deliver to'))?.step).toMatchObject({ text: '' });
});
