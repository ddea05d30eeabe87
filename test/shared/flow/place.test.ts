import { expect, test } from 'vitest';
import { surfaceOf } from '../../../shared/device/finger';
import type { FlowStepOf } from '../../../shared/flow/flow';
import { pathOf, pointOf } from '../../../shared/flow/place';
import { readFlow } from '../../../shared/flow/read';
import { writeFlow } from '../../../shared/flow/write';

const small = surfaceOf({ width: 720, height: 1280 }, { densityDpi: 320 });

test('a place is a share of the display, or so many dp from an edge', () => {
  expect(pointOf([50, '-47dp'], small)).toEqual([360, 1186]);
  expect(pointOf(['20dp', 100], small)).toEqual([40, 1279]);
});

test('a swipe by a distance keeps that distance, and begins earlier where it would leave the display', () => {
  const text = 'version: 1\nsteps:\n  - swipe_at: { from: [50%, 50%], by: [200dp, -40dp] }\n';
  const { flow } = readFlow(text);
  expect(pathOf(flow.steps[0] as FlowStepOf<'swipe_at'>, small)).toEqual({ from: [319, 640], to: [719, 560] });
  expect(writeFlow(flow)).toBe(text);
});
