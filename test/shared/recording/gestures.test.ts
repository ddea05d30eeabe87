import { expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { type Bounds, centreOf, type Point } from '../../../shared/geometry';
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
  [touch([100, 450], [683, 450]), { type: 'set_progress', value: 70 }],
  [touch([500, 1200]), { type: 'tap_at', x: 500, y: 1200 }],
] as const)('a touch becomes a step on what lies under it: %#', ([gesture, step]) => {
  expect(stepOf(gesture, screen(), screen())?.step).toMatchObject(step);
});

test("a slider's step has the value that the slider took, where the screen tells it", () => {
  const slider = (text: string, bounds: Bounds = [0, 400, 1000, 500], facts = {}) => ({
    ...captureOf(node('SeekBar', bounds, { 'content-desc': 'Volume', focusable: true, text })),
    facts,
  });
  const valueOf = (to: Point, before: Capture, after: Capture) =>
    (stepOf(touch(centreOf(before.nodes.at(-1)!.bounds), to), before, after)?.step as { value: number }).value;
  // An app's own slider, with no room for its thumb; and one whose range is 0 to 7.
  expect(valueOf([700, 450], slider('10.0'), slider('70.0'))).toBe(70);
  expect(valueOf([683, 450], slider('1.0'), slider('5.0'))).toBe(70);
  const upright = slider('', [0, 400, 100, 1400]);
  expect(valueOf([50, 717], upright, upright)).toBe(70);
  const mirrored = (text: string) => slider(text, undefined, { rightToLeft: true });
  expect(valueOf([317, 450], mirrored(''), mirrored(''))).toBe(70);
  // Players keep theirs left to right.
  expect(valueOf([683, 450], mirrored('10.0'), mirrored('70.0'))).toBe(70);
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
