import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { findAgain as atReleasedPath } from '../../../shared/diff/find-again';
import { semanticOf } from '../../../shared/semantic/semantic';
import { findExactly } from '../../../shared/target/find-exactly';
import { findAgain } from '../../../shared/target/find-unchanged';
import { selectorOf, selectorSchema } from '../../../shared/target/selector';
import { box, dumpOfWindows, product } from '../capture/build';

const shop = (...names: string[]) => {
  const rows = names.map((name, at) => product(200 + at * 400, name, '1.99'));
  return semanticOf(parseCapture(dumpOfWindows(box([0, 0, 1080, 2400], ...rows)))).nodes;
};

test('a selector that was written down finds its control after the list is reordered', () => {
  const [addMilk] = findExactly({ label: 'Add' }, shop('Milk', 'Tea'));
  const selector = selectorSchema.parse(JSON.parse(JSON.stringify(selectorOf(addMilk!))));
  expect(selector).toMatchObject({ label: 'Add', role: 'button', in: ['Milk', '1.99'] });
  const reordered = shop('Tea', 'Milk');
  expect(findExactly(selector, reordered)).toEqual([reordered.findLast(({ label }) => label === 'Add')]);
  expect(findExactly(selector, shop('Tea', 'Oat Milk'))).toEqual([]);
});

test('a part that is left out fits any control, and an empty one only those that lack it', () => {
  const nodes = shop('Milk', 'Tea');
  const selectors = [{}, { in: [] }, { role: 'link' }, { role: 'switch' }] as const;
  const counts = selectors.map((parts) => findExactly(selectorSchema.parse({ label: 'Add', ...parts }), nodes).length);
  expect(counts).toEqual([2, 0, 2, 0]);
});

test.for([{ lable: 'Add' }, { role: 'buton' }])('%j is no selector', (written) => {
  expect(selectorSchema.safeParse(written).success).toBe(false);
});

test('findAgain is still at its released path', () => expect(atReleasedPath).toBe(findAgain));
