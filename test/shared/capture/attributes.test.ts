import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { SEEDED } from './arbitrary';
import { dumpOfWindows } from './build';

/** Each as it is written, and what it means. */
const VALUES = Object.entries({
  '': '',
  false: 'false',
  falsely: 'falsely',
  'a > b />': 'a > b />',
  ' a\tb ': ' a\tb ',
  '007': '007',
  'Tea &amp; &#55358;&#57046;': 'Tea & 🫖',
  'one\r\r\ntwo&#13;': 'one\ntwo\r',
});

const name = fc.constantFrom('text', 'checked', 'content-desc', 'NAF', 'a.b', '(', 'ü');
const form = fc.array(fc.tuple(name, fc.constantFrom('"', "'"), fc.constantFrom('=', '=', ' = ')), { maxLength: 5 });
const values = fc.array(fc.constantFrom(...VALUES), { minLength: 5, maxLength: 5 });

test('attributes keep their order and their values, however they are written', () => {
  const property = fc.property(form, values, (form, values) => {
    const written = form.map(([name, quote, equals], at) => ` ${name}${equals}${quote}${values[at]![0]}${quote}`);
    const wanted = Object.fromEntries(form.map(([name], at) => [name, values[at]![1]]));
    const { nodes } = parseCapture(dumpOfWindows(`<node bounds="[0,0][9,9]"${written.join('')} />`));
    expect(JSON.stringify(nodes[0]?.attributes)).toBe(JSON.stringify({ bounds: '[0,0][9,9]', ...wanted }));
  });
  fc.assert(property, SEEDED);
});
