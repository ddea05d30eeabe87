import { expect, test } from 'vitest';
import { FramePace } from '../../../main/app/frame-pace';

/** The wait after so many frames 16 ms apart. A frame is made late by the phone, or held up on the link. */
function quietAfter(frames: number, late: (frame: number) => { madeMs?: number; pressedMs?: number } = () => ({})) {
  const pace = new FramePace();
  for (let [frame, madeAtMs] = [0, 0]; frame < frames; frame++) {
    const { madeMs = 0, pressedMs = 0 } = late(frame);
    madeAtMs += 16 + madeMs;
    pace.note(madeAtMs * 1000, madeAtMs + pressedMs);
  }
  return pace.quietMs();
}

test('the wait is longest before any motion, and shortens as the link proves steady', () => {
  expect([quietAfter(0), quietAfter(10), quietAfter(100)]).toEqual([80, 24, 20]);
});

test('a link that holds frames up is waited out', () => {
  expect(quietAfter(100, (frame) => ({ pressedMs: frame % 10 === 0 ? 14 : 0 }))).toBe(32);
});

test('a phone that drops frames is waited out', () => {
  expect(quietAfter(100, (frame) => ({ madeMs: frame % 10 === 0 ? 16 : 0 }))).toBe(34);
});

test('one hiccup, pauses between motions and trouble long past do not lengthen the wait', () => {
  expect(quietAfter(150, (frame) => ({ pressedMs: frame === 140 ? 14 : 0 }))).toBe(20);
  expect(quietAfter(100, (frame) => ({ madeMs: frame % 10 === 0 ? 50 : 0 }))).toBe(20);
  expect(quietAfter(400, (frame) => ({ pressedMs: frame < 100 && frame % 10 === 0 ? 14 : 0 }))).toBe(20);
});
