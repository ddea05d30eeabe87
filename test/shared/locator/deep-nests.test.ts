import { expect, test } from 'vitest';
import { locatorsFor } from '../../../shared/locator/locators';
import { semanticOf } from '../../../shared/semantic/semantic';
import { captureOf, node, text } from '../capture/build';

/** How often the capture's nodes are read, to locate the controls in the middle of so many nested clickables. */
function readsToLocate(depth: number, labelOf: (level: number) => string) {
  let nest = '';
  for (let level = depth - 1; level >= 0; level--) {
    const label = text(labelOf(level), [0, 2 * level, 500, 2 * level + 2]);
    nest = node('FrameLayout', [0, 2 * level, 1080, 2400], { clickable: true, 'resource-id': 'a:id/x' }, label, nest);
  }
  const plain = captureOf(nest);
  let reads = 0;
  const counting = { get: (target: object, key: PropertyKey): unknown => (reads++, Reflect.get(target, key)) };
  const capture = { ...plain, nodes: new Proxy<typeof plain.nodes>(plain.nodes, counting) };
  semanticOf(capture);
  locatorsFor(capture, 1);
  reads = 0;
  for (let raw = depth + 1; raw < depth + 9; raw += 2) expect(locatorsFor(capture, raw)[0]?.matches).toBe(1);
  return reads;
}

test.each([
  ['each with its own label', (level: number) => `Item ${level}`],
  ['four to a label', (level: number) => `Item ${level >> 2}`],
])('the work to locate a control hardly grows with the depth of nested clickables, %s', (_, labelOf) => {
  expect(readsToLocate(900, labelOf) / readsToLocate(150, labelOf)).toBeLessThan(2);
});
