import { expect, test } from 'vitest';
import { tapAfterTyping } from '../../../shared/agent/steps/after-typing';
import { findRecorded } from '../../../shared/target/find-recorded';
import { semanticOf } from '../../../shared/semantic/semantic';
import { button, captureOf, node, product, screenOf, text } from '../capture/build';

const shop = (...rows: [string, string][]) =>
  screenOf(...rows.map(([name, price], at) => product(200 * (at + 1), name, price)));

test('a recorded control is found by its item, and not once its price differs or it has a twin', () => {
  const recorded = shop(['Milk', '$2'], ['Eggs', '$3']);
  const add = recorded.nodes.find(({ label }) => label === 'Add')!;
  for (const screen of [recorded, undefined]) {
    expect(findRecorded(add, screen, shop(['Tea', '$2'], ['Milk', '$2']))?.tap[1]).toBeGreaterThan(400);
    expect(findRecorded(add, screen, shop(['Milk', '$9'], ['Eggs', '$3']))).toBeUndefined();
    expect(findRecorded(add, screen, shop(['Milk', '$2'], ['Milk', '$2']))).toBeUndefined();
  }
});

test('a held tap is put afresh after typing, and after no other change', () => {
  const checkout = (name: string, total: string) =>
    captureOf(
      node('EditText', [0, 200, 1080, 300], {
        'resource-id': 'shop:id/name',
        text: name,
        clickable: true,
        focused: true,
      }),
      text(total, [0, 400, 1080, 500]),
      button('Pay', [0, 600, 1080, 700]),
    );
  const held = checkout('', '$2');
  const pay = semanticOf(held).nodes.find(({ label }) => label === 'Pay')!;
  expect(tapAfterTyping(pay, held, checkout('Müller', '$2'))).toEqual({ type: 'tap', target: { id: pay.id } });
  expect(tapAfterTyping(pay, held, checkout('Müller', '$200'))).toBeUndefined();
  expect(tapAfterTyping(pay, held, checkout('', '$2'))).toBeUndefined();
});
