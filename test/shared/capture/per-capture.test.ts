import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { perCapture } from '../../../shared/capture/per-capture';
import { box, dumpOfWindows } from './build';

test('a copy of a capture shares its value, unless a part of the capture differs', () => {
  const capture = parseCapture(dumpOfWindows(box([0, 0, 1080, 2400])));
  const valueOf = perCapture(({ facts }) => ({ ...facts }));
  const withPicture = { ...capture, screenshot: new Uint8Array() };
  expect(valueOf(withPicture)).toBe(valueOf(capture));
  expect(valueOf({ ...capture, facts: { keyboardShown: true } })).toEqual({ keyboardShown: true });
});
