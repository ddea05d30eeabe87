import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributeReader } from '../../../shared/capture/attributes';
import { SEEDED } from './arbitrary';

/** Each as it is written, and what it means. */
const VALUES = Object.entries({
  '': '',
  false: 'false',
  falsely: 'falsely',
  'a > b />': 'a > b />',
  'Tea &amp; &#55358;&#57046;': 'Tea & 🫖',
  'one\r\r\ntwo&#13;': 'one\ntwo\r',
});

const name = fc.constantFrom('text', 'checked', 'content-desc', 'NAF', 'a.b', '(', 'ü');
const form = fc.array(fc.tuple(name, fc.constantFrom('"', "'"), fc.constantFrom('=', '=', ' = ')), { maxLength: 5 });
const values = fc.array(fc.constantFrom(...VALUES), { minLength: 5, maxLength: 5 });

test('a tag reads the same whether its form is new or has come many times', () => {
  const tags = fc.array(fc.tuple(fc.nat(1), values), { minLength: 60, maxLength: 60 });
  const property = fc.property(fc.tuple(form, form), tags, (forms, tags) => {
    let xml = '';
    const wanted = tags.map(([which, values]) => {
      const start = (xml += '<node').length;
      const written = forms[which]!.map(
        ([name, quote, equals], at) => ` ${name}${equals}${quote}${values[at]![0]}${quote}`,
      );
      xml += `${written.join('')} />`;
      return { start, attributes: Object.fromEntries(forms[which]!.map(([name], at) => [name, values[at]![1]])) };
    });
    const attributesAt = attributeReader(xml);
    expect(JSON.stringify(wanted.map(({ start }) => ({ start, attributes: attributesAt(start) })))).toBe(
      JSON.stringify(wanted),
    );
  });
  fc.assert(property, SEEDED);
});
