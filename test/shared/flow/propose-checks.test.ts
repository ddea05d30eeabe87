import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { nameTarget } from '../../../shared/flow/compile/name-target';
import { proposeChecks, proposeTerms } from '../../../shared/flow/propose-checks';
import { semanticOf } from '../../../shared/semantic/semantic';
import { findAsWritten } from '../../../shared/target/find-as-written';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';
import { button, captureOf, node, text } from '../capture/build';

const UP = node('ImageButton', [0, 100, 140, 240], { 'content-desc': 'Navigate up', clickable: true });
const STORE = captureOf(text('Shop', [0, 100, 500, 200]));
const pageOf = (...texts: string[]) =>
  captureOf(UP, ...texts.map((words, at) => text(words, [0, 600 + at * 200, 1080, 700 + at * 200])));

test('the total comes first, kept to its row, and an icon is never proposed', () => {
  const cart = captureOf(
    UP,
    ...[text('Milk', [0, 600, 500, 700]), text('₹29', [800, 600, 1080, 700])],
    ...[text('Total, 1 item', [0, 2000, 500, 2100]), text('₹29', [800, 2000, 1080, 2100])],
    button('Pay', [0, 2200, 1080, 2350]),
  );
  const proposed = proposeChecks(STORE, cart);
  expect(proposed[0]).toEqual({ kind: 'total', check: { appears: '₹29', in: ['Total'] } });
  expect(JSON.stringify(proposed)).not.toContain('Navigate up');
});

test.for([
  [['Order 5521', 'Order placed'], 'confirmation', 'Order placed'],
  [['No devices added'], 'text', 'No devices added'],
  [['Loading…', 'Updated at 10:42', 'Hi, {{hidden_1}}', 'Code {{secret_1}}', 'Inbox'], 'text', 'Inbox'],
] as const)('of %j, the best check is the %s "%s"', ([texts, kind, appears]) => {
  expect(proposeChecks(STORE, pageOf(...texts))[0]).toEqual({ kind, check: { appears } });
});

describe.skipIf(!hasCorpus)('on real screens', () => {
  const load = (name: string) => parseCapture(readFileSync(corpusPath(name), 'utf8'));

  test.for([
    // Not the price of whichever product is first, nor the search bar that every page has.
    ['amazon-add-to-cart', 1, 'Results'],
    ['amazon-add-to-cart', 5, 'Shopping Cart'],
    ['droidbot-yelp-onboarding', 2, 'Sign Up for Yelp'],
    // Not the name of this phone's network, nor "Searching for networks…".
    ['settings-airplane-mode', 2, 'Calls & SMS'],
    ['settings-wifi-toggle', 1, 'Add network'],
    ['settings-airplane-mode', 3, 'Airplane mode is on'],
  ] as const)('in %s, step %i is shown by "%s"', ([name, step, appears]) => {
    const files = corpusFiles(new RegExp(`${name}.*(xml|json)$`));
    expect(proposeChecks(load(files[step - 1]!), load(files[step]!))[0]?.check).toEqual({ appears });
  });

  test('before a checkout, each price is checked in its own item, and not the list price', () => {
    const cart = load('sequences/amazon-add-to-cart/06.xml');
    const checkout = semanticOf(cart).nodes.find(({ label }) => label.startsWith('Proceed to checkout'))!;
    const terms = proposeTerms({ action: { type: 'tap', point: checkout.tap }, node: checkout }, cart);
    expect(terms.map(({ check }) => check)).toEqual([
      { appears: '$3.79', in: [expect.stringMatching(/^Hanes/)] },
      { appears: '$4.49', in: [expect.stringMatching(/^BOMYTAO/)] },
    ]);
  });

  test('the name that a flow gives a control finds that control alone', () => {
    const wrong = corpusFiles(/^sequences.*(xml|json)$/).flatMap((file) => {
      const capture = load(file);
      const { nodes } = semanticOf(capture);
      return nodes.filter((it) => {
        const found = it.actions.length > 0 ? findAsWritten(nameTarget(it, capture), nodes) : [it];
        return found.length !== 1 || found[0] !== it;
      });
    });
    expect(wrong).toEqual([]);
  });
});
