import { expect, test } from 'vitest';
import { parseCapture } from '../../shared/capture/parse';
import { packForPage, unpackInPage } from '../../shared/rpc/bridge-wire';
import { box, dumpOfWindows, product } from './capture/build';

const tree = parseCapture(dumpOfWindows(box([0, 0, 1080, 2400], product(0, 'Tee 🫖', '1.99'))));
const capture = { ...tree, screenshot: new Uint8Array([1, 2]) };

test.for([
  { kind: 'event', name: 'tree', payload: { type: 'capture', capture } },
  { kind: 'result', id: 1, value: capture },
  { kind: 'result', id: 1, value: { before: capture, proposal: { ticket: 'a' } } },
])('a capture crosses to the page as text, and arrives whole: %#', (message) => {
  const packed = structuredClone(packForPage(message));
  expect(JSON.stringify(packed)).toContain('"nodes":"[');
  expect(unpackInPage(packed)).toEqual(message);
});

test('any other message crosses as it is', () => {
  const message = { kind: 'event', name: 'mirror', payload: { data: new Uint8Array([1]), nodes: [1], none: null } };
  expect([packForPage(message), unpackInPage(message)]).toEqual([message, message]);
});
