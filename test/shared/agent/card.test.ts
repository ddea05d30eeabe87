import { expect, test } from 'vitest';
import { cardChange, describeHeld } from '../../../shared/agent/card/card';
import { heldCardOf } from '../../../shared/agent/steps/recheck';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import type { Capture } from '../../../shared/capture/capture';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { box, button, captureOf, list, node, text } from '../capture/build';
import { loadCorpus } from '../capture/load';

const risk = { kind: 'risky', why: '' } as const;
const cardFor = (label: string, capture: Capture) =>
  heldCardOf(resolveStep({ type: 'tap_text', text: label }, capture), capture, risk);
const shown = (label: string, capture: Capture) =>
  describeHeld(`Tap "${label}"`, { card: cardFor(label, capture) }).slice(1);

const NAMES = ['Milk', 'Eggs', 'Tea', 'Rice', 'Salt', 'Jam'];
const cart = (prices: number[], total?: number) =>
  captureOf(
    list(
      [0, 400, 1080, 1900],
      ...prices.map((price, at) => {
        const top = 400 + 200 * at;
        return box(
          [0, top, 1080, top + 200],
          text(NAMES[at]!, [40, top, 600, top + 90]),
          text(`$${price}`, [40, top + 100, 300, top + 190]),
        );
      }),
    ),
    total ? text('Total', [40, 2000, 500, 2100]) + text(`$${total}`, [800, 2000, 1040, 2100]) : '',
    button('Pay', [0, 2200, 1080, 2350]),
  );

test('Pay shows whole rows, how many more there are, and the total, which covers those', () => {
  const held = cart([1, 2, 3, 4, 5, 6], 21);
  expect(shown('Pay', held)).toEqual([
    'Beside "Milk · $1"',
    '  "Eggs · $2"',
    '  "Tea · $3"',
    '  and 3 more',
    'Total "Total · $21"',
  ]);
  expect(cardChange(cardFor('Pay', held), cardFor('Pay', cart([1, 2, 3, 4, 5, 9], 24)))).toBe(
    '"Total · $21" is now "Total · $24".',
  );
});

test('with no total, no row is left out', () => {
  expect(shown('Pay', cart([1, 2, 3, 4, 5, 6]))).toHaveLength(6);
});

test('an amount is covered when its sign is a text of its own, or it has none', () => {
  const filler = [0, 1, 2, 3].map((at) => text(`Note ${'abcd'[at]}`, [0, 400 + at * 100, 500, 480 + at * 100]));
  const below = [0, 1, 2, 3].map((at) => text(`Term ${'abcd'[at]}`, [0, 1400 + at * 100, 500, 1480 + at * 100]));
  const bill = captureOf(
    ...filler,
    text('₹', [0, 900, 50, 980]),
    text('450', [50, 900, 300, 980]),
    text('Total 470.00', [0, 1100, 500, 1180]),
    ...below,
    button('Pay', [0, 2200, 1080, 2350]),
  );
  expect(shown('Pay', bill)).toEqual(expect.arrayContaining(['  "₹ 450"', '  "Total 470.00"']));
});

test("a mail's Send shows its recipients, subject and message", () => {
  const field = (hint: string, value: string, top: number, bottom: number) =>
    node('EditText', [0, top, 1080, bottom], { hint, text: value, clickable: true });
  const mail = captureOf(
    text('Compose', [150, 100, 600, 200]),
    button('Send', [900, 100, 1080, 200]),
    text('To', [0, 400, 100, 500]),
    button('ann@example.com', [120, 400, 500, 500]),
    button('bo@example.com', [520, 400, 900, 500]),
    field('Subject', 'Lunch', 600, 700),
    field('Compose email', 'At noon?', 700, 1500),
  );
  expect(shown('Send', mail)).toEqual([
    'To "ann@example.com, bo@example.com"',
    'Page "Compose"',
    'Field "Subject" = "Lunch"',
    'Message "At noon?"',
  ]);
});

test.skipIf(!hasCorpus)(
  'on a real cart each item stands with its own price, and a real prompt shows its question',
  () => {
    const rows = shown('Proceed to checkout', loadCorpus('sequences/amazon-add-to-cart/06.xml')).filter((line) =>
      line.includes('$'),
    );
    expect(rows).toEqual([
      expect.stringMatching(/^ {2}"Hanes [^$]*\$3\.79[^$]*$/),
      expect.stringMatching(/^ {2}"BOMYTAO [^$]*\$4\.49/),
    ]);
    const prompt = loadCorpus('screens/permission-notifications.xml');
    const allow = resolveStep({ type: 'tap_text', text: 'Allow', exact: true }, prompt);
    expect(heldCardOf(allow, prompt, risk).map((line) => line.text)).toEqual([
      'Allow',
      'Allow Chrome to send you notifications?',
    ]);
  },
);

test.skipIf(!hasCorpus)('on real screens, a card is the same on a second read of the same screen', () => {
  for (const file of corpusFiles(/^screens.*\.xml$/)) {
    const [first, second] = [loadCorpus(file), loadCorpus(file)];
    const cardsOn = (capture: Capture) =>
      semanticOf(capture)
        .nodes.slice(-5)
        .map((node) => heldCardOf({ action: { type: 'tap', point: node.tap }, node }, capture, risk));
    const later = cardsOn(second);
    expect(
      cardsOn(first).flatMap((card, at) => cardChange(card, later[at]!) ?? []),
      file,
    ).toEqual([]);
  }
});

test.each([
  [['00:00'], ['00:03'], false],
  [['00:30', '$40'], ['00:45', '$40'], true],
  [['departs 00:30'], ['departs 00:31'], true],
  [['14:30'], ['14:31'], true],
])('%j becoming %j voids an approval: %s', (was, is, isVoid) => {
  const card = (texts: string[]) => texts.map((words) => ({ kind: 'row', text: words }) as const);
  expect(cardChange(card(was), card(is)) !== undefined).toBe(isVoid);
});
