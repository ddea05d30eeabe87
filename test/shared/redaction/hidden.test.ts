import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { areaOf, boundsOf, intersect } from '../../../shared/geometry';
import { Hidden, hiddenItemFor } from '../../../shared/redaction/hidden';
import { personalDataIn } from '../../../shared/redaction/personal-data';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';

const screen = (...nodes: string[]) =>
  parseCapture(
    `<hierarchy><node class="android.widget.FrameLayout" bounds="[0,0][1000,2000]">${nodes.join('')}</node></hierarchy>`,
  );
const label = (text: string, bounds = '[0,0][500,100]') =>
  `<node class="android.widget.TextView" text="${text}" bounds="${bounds}"/>`;

test.each([
  ['Priya Sharma', 'Deliver to PRIYA SHARMA.', 'Deliver to {{hidden_1}}.'],
  ['Priya Sharma', 'priya.sharma92@mail.example', '{{hidden_1}}92@mail.example'],
  ['Priya Sharma', 'GET /?name=Priya+Sharma&x=Priya%20Sharma', 'GET /?name={{hidden_1}}&x={{hidden_1}}'],
  ['Priya Sharma', 'Tap "To Priya S…"', 'Tap "To {{hidden_1}}…"'],
  ['Priya Sharma', 'Price and privacy', 'Price and privacy'],
  ['Müller & Co', 'Mu\u0308ller & Co, text="Müller &amp; Co"', '{{hidden_1}}, text="{{hidden_1}}"'],
  ['+91 98765 43210', 'Call +91-98765-43210', 'Call {{hidden_1}}'],
  ['Bo', 'Bo likes Books', '{{hidden_1}} likes Books'],
  ['山田', '山田さん', '{{hidden_1}}さん'],
])('with %j hidden, %j becomes %j', (text, shown, shared) => {
  expect(new Hidden([{ text }]).scrubText(shown)).toBe(shared);
});

test('a text is covered where it is drawn, also over two views, half typed, or among the suggestions of a keyboard', () => {
  const hidden = new Hidden([{ text: 'Priya Sharma' }]);
  const coversOf = (...nodes: string[]) => {
    const capture = screen(...nodes);
    hidden.noteCapture(capture);
    const { tree, covers } = hidden.inCapture(capture);
    expect(JSON.stringify(tree)).not.toMatch(/pri|sharma/i);
    return covers;
  };
  const row = `<node content-desc="Priya Sharma, 2 items" resource-id="row_priya_sharma" bounds="[0,0][1000,300]">`;
  expect(coversOf(row, label('Priya Sharma'), '</node>')).toEqual([[0, 0, 508, 108]]);
  expect(coversOf(label('Priya', '[10,10][90,50]'), label('Sharma', '[100,10][200,50]'))).toHaveLength(2);
  expect(coversOf(`<node class="android.widget.EditText" focused="true" text="Pri" bounds="[0,0][500,100]"/>`)).toEqual(
    [
      [0, 0, 508, 108],
      [0, 992, 1000, 2000],
    ],
  );
});

test('a view with no words is covered wherever one of its kind shows', () => {
  const photo = (top: number, id = 'app:id/avatar') =>
    `<node class="android.widget.ImageView" resource-id="${id}" bounds="[100,${top}][200,${top + 100}]"/>`;
  const hidden = new Hidden([hiddenItemFor(screen(photo(100)).nodes[1]!)]);
  expect(hidden.inCapture(screen(photo(700), photo(900, 'app:id/logo'))).covers).toEqual([[92, 692, 208, 808]]);
});

test.skipIf(!hasCorpus)('a clicked text of a real screen is left in no attribute, and its node is covered', () => {
  for (const name of corpusFiles(/^screens.*\.xml$/).filter((_, at) => at % 5 === 0)) {
    const capture = parseCapture(readFileSync(corpusPath(name), 'utf8'));
    const shown = capture.nodes.filter(
      ({ text, bounds, hint }) => /\S \S/.test(text) && text !== hint && areaOf(bounds) > 0,
    );
    const node = shown[shown.length >> 1];
    if (!node) continue;
    const { tree, covers } = new Hidden([hiddenItemFor(node)]).inCapture(capture);
    expect(JSON.stringify(tree).includes(JSON.stringify(node.text.trim()).slice(1, -1)), name).toBe(false);
    const box = intersect(node.bounds, boundsOf(capture.size));
    expect(
      covers.some((cover) => areaOf(intersect(cover, box)) === areaOf(box)),
      name,
    ).toBe(true);
  }
});

test.each([
  ['Write to priya.s+shop@mail.example.', 'mail', 'priya.s+shop@mail.example'],
  ['Call +91 98765 43210 today', 'phone', '+91 98765 43210'],
  ['(650) 555-0123', 'phone', '(650) 555-0123'],
  ['Card 4111 1111 1111 1111', 'card', '4111 1111 1111 1111'],
  ['Visa •••• 4242', 'card', '•••• 4242'],
])('%j is offered as personal data', (shown, kind, text) => {
  expect(personalDataIn(screen(label(shown)))).toEqual([{ kind, text }]);
});

test('prices, dates, times and versions are not offered', () => {
  const texts = [
    '₹1 299 000',
    '2026-12-26',
    '26.12.2026 10:30',
    '1,234,567 views',
    'Version 120.0.6099.144',
    '1990 - 2020',
  ];
  expect(personalDataIn(screen(...texts.map((text) => label(text))))).toEqual([]);
});
