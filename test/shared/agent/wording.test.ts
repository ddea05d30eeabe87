import { expect, test } from 'vitest';
import { checkSchema, checksOf } from '../../../shared/agent/verify/checks';
import { describeStep } from '../../../shared/agent/steps/steps';
import { showsText } from '../../../shared/semantic/find-text';
import { node, screenOf, text } from '../capture/build';

const target = { id: 'input_1', label: 'To' };

test('what the user approves hides no character, and says whether the field keeps its text', () => {
  expect(describeStep({ type: 'type', target, text: 'a\u202eb\u200b 👩\u200d💻' })).toBe(
    'Type "a\\u{202e}b\\u{200b} 👩\u200d💻" into "To"',
  );
  expect(describeStep({ type: 'open_link', url: 'shop://a\u200db' })).toBe('Open "shop://a\\u{200d}b"');
  expect(describeStep({ type: 'type', target, text: '', append: true })).toBe('Type "" at the end of "To"');
  expect(describeStep({ type: 'type', target, text: '' })).toBe('Clear "To"');
});

test('a node is offered as evidence only by a check that can hold', () => {
  const screen = screenOf(
    text('Long terms. '.repeat(100), [0, 0, 1080, 900]),
    node('ImageButton', [0, 2000, 200, 2200], { clickable: true }),
  );
  const [long, unlabeled] = screen.nodes.map((each) => checksOf(each));
  expect(showsText(screen, (checkSchema.parse(long![0]) as { appears: string }).appears)).toBe(true);
  expect(unlabeled).toEqual([]);
});
