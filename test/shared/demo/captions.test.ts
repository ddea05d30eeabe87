import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { captionOf } from '../../../shared/demo/captions';
import { briefly, quotable } from '../../../shared/demo/names';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';
import { box, button, captureOf, list, text } from '../capture/build';

const tapCaption = (node, before) => captionOf({ turn: { step: { type: 'tap' }, proposal: { node } }, before });
const captionsOf = (screen, label: RegExp) =>
  semanticOf(screen)
    .nodes.filter((node) => label.test(node.label))
    .map((node) => tapCaption(node, screen));

test.for([
  '221B Baker Street',
  'Flat 12, Rose Court',
  '虹梅路1801号',
  'asha@example.com',
  '+91 98765 43210',
  'Visa •• 4242',
  'Leave the parcel with the neighbours at 221B Baker Street',
  'Sign in to your account with the password {{password}}',
])('no caption quotes %s, or its start', (words) => {
  expect([quotable(words), briefly(words)]).toEqual([undefined, undefined]);
});

test.for([
  ['Delete Organic cotton crewneck T-shirt for women', 'Delete Organic cotton crewneck…'],
  ['What is the tallest mountain in the world?', 'Tap What is the tallest mountain in…'],
  ['Tap to try again', 'Tap to try again'],
  ['Basket Tab 3 of 4', 'Tap Basket'],
])('a tap on "%s" is captioned "%s"', ([label, caption]) => {
  expect(captionsOf(captureOf(button(label, [0, 100, 1080, 300])), /./)).toEqual([caption]);
});

test('an icon that comes first in an item does not name it', () => {
  const item = (top: number, name: string) =>
    box(
      [0, top, 1080, top + 300],
      button('', [20, top, 140, top + 120], { 'content-desc': 'Favourite' }),
      text(name, [200, top + 20, 700, top + 100]),
      button('Add to cart', [700, top + 160, 1040, top + 280]),
    );
  const screen = captureOf(list([0, 200, 1080, 2000], item(200, 'Green tea'), item(500, 'Black tea')));
  expect(captionsOf(screen, /^Add/)).toEqual(['Add Green tea to the cart', 'Add Black tea to the cart']);
});

describe.skipIf(!hasCorpus)('on real screens', () => {
  const screenIn = (name: string) => parseCapture(readFileSync(corpusPath(name)));

  test("a shop's products are named by their titles", () => {
    expect(captionsOf(screenIn('sequences/amazon-add-to-cart/03.xml'), /^Add to cart/)).toEqual([
      'Add Hanes Originals Tri-Blend to the cart',
      'Add BOMYTAO Merry Christmas Shirt Women… to the cart',
    ]);
  });

  test('nearly every control that has a label is named in its caption, and no caption is long', () => {
    const captions = corpusFiles(/^(screens|sequences)\/.*\.(xml|json)$/)
      .map(screenIn)
      .flatMap((screen) =>
        semanticOf(screen)
          .nodes.filter(({ actions, unlabeled }) => actions.includes('tap') && !unlabeled)
          .map((node) => tapCaption(node, screen)),
      );
    const nameless = captions.filter((caption) => / the (item|button|field|switch|box|option)$/.test(caption));
    expect(nameless.length / captions.length).toBeLessThan(0.02);
    expect(captions.filter((caption) => caption.length > 70)).toEqual([]);
  });
});
