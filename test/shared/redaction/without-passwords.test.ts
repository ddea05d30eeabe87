import { describe, expect, test } from 'vitest';
import { rawXmlOf } from '../../../shared/capture/raw-xml';
import { search } from '../../../shared/explain/search';
import { captureOf, node, text } from '../capture/build';

describe.each([{ password: true }, { 'input-type': 0x91 }])('a password in a field with %o', (sign) => {
  const attributes = { text: 'hunter2', 'content-desc': 'hunter2', hint: 'Password', ...sign };
  const capture = captureOf(node('EditText', [0, 200, 1080, 400], attributes, text('hunter2', [0, 200, 500, 400])));

  test('is not in the raw XML', () => {
    expect(rawXmlOf(capture)).toContain('hint="Password"');
    expect(rawXmlOf(capture)).not.toContain('hunter2');
  });

  test('cannot be guessed letter by letter in the search box', () => {
    expect(search(capture, 'hunt', 'all')?.nodes).toEqual([]);
    expect(search(capture, 'Passw', 'all')?.nodes).toEqual([1]);
  });

  test('is not offered as a near miss', () => {
    expect(search(capture, 'text=hunt', 'all')?.explanation).toMatchObject({ cause: 'absent', candidates: [] });
  });
});

test('the first digit of a PIN leaves the id that a model names the field by', () => {
  const field = node('EditText', [0, 200, 1080, 400], { id: 'node_1', text: '1', password: true });
  expect(rawXmlOf(captureOf(field))).toContain('id="node_1" text="••••••••"');
});
