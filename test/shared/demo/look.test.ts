import { expect, test } from 'vitest';
import { SHAPES } from '../../../shared/demo/shapes';
import { layoutOf, screenBoxOf, USUAL_DISPLAY as display } from '../../../shared/demo/layout';
import { bezelOf } from '../../../shared/demo/paint-phone';
import { titleOf } from '../../../shared/demo/title';
import { touchOf } from '../../../shared/demo/touch';

test.for(SHAPES)('close up in a %s frame, the phone keeps both its sides and some background', (shape) => {
  const layout = layoutOf(shape, display, false);
  const [left, top, right, bottom] = screenBoxOf(layout, display, { target: [900, 2100], share: 1 });
  const bezel = bezelOf({ width: right - left, height: bottom - top });
  expect(Math.min(left - layout.stage[0], layout.stage[2] - right) - bezel).toBeGreaterThan(12);
  expect(top).toBeLessThan(screenBoxOf(layout, display)[1]);
});

test('a tap beside the middle of a button is marked by its outline alone, and one on a map by its place', () => {
  const isByPlace = (type, bounds) => {
    const proposal = { action: { type: 'tap', point: [510, 490] }, node: { bounds, tap: [500, 500] }, display };
    return touchOf({ turn: { step: { type }, proposal } }).isByPlace;
  };
  expect(isByPlace('tap', [400, 450, 600, 550])).toBe(false);
  expect(isByPlace('tap_at', [400, 450, 600, 550])).toBe(true);
  expect(isByPlace('tap', [0, 0, 1000, 1000])).toBe(true);
});

test('a title ends on the last step that has a name', () => {
  expect(titleOf([{ app: 'Browser' }, { control: 'Sign in' }, {}])).toBe('Browser › Sign in');
});
