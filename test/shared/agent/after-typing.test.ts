import { expect, test } from 'vitest';
import { tapAfterTyping } from '../../../shared/agent/steps/after-typing';
import { semanticOf } from '../../../shared/semantic/semantic';
import { button, captureOf, node, text } from '../capture/build';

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
