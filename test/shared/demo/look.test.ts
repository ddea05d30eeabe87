import { expect, test } from 'vitest';
import { SHAPES } from '../../../shared/demo/shapes';
import { layoutOf, screenBoxOf, USUAL_DISPLAY as display } from '../../../shared/demo/layout';
import { bezelOf } from '../../../shared/demo/paint-phone';
import { titleOf } from '../../../shared/demo/title';
import { touchOf } from '../../../shared/demo/touch';

const PHONES = SHAPES.flatMap((shape) => [1920, 2220, 2400, 2520].map((height) => ({ shape, height })));

test.for(PHONES)(
  'close up in a $shape frame, a phone of 1080×$height keeps its sides and some background',
  ({ shape, height }) => {
    const display = { width: 1080, height };
    const layout = layoutOf(shape, display, false);
    const [left, top, right, bottom] = screenBoxOf(layout, display, { target: [900, height - 300], share: 1 });
    const bezel = bezelOf({ width: right - left, height: bottom - top });
    expect(Math.min(left - layout.stage[0], layout.stage[2] - right) - bezel).toBeGreaterThan(12);
    expect(top).toBeLessThan(screenBoxOf(layout, display)[1]);
  },
);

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

test('a name that is too long for a title gives way to another of its step', () => {
  const steps = [
    { item: 'Organic cotton crewneck T-shirt', control: 'Add to cart' },
    { control: 'Cart' },
    { control: 'Delete Organic…' },
  ];
  expect(titleOf(steps)).toBe('Add to cart › Cart');
});
