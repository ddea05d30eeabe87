import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import type { Bounds } from '../../../shared/geometry';
import { semanticNodeOf } from '../../../shared/semantic/semantic';
import { matchSelector } from '../../../shared/target/versions/match-selector';
import { matchVersions } from '../../../shared/target/versions/match-versions';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { box, button, captureOf, DISPLAY, list, node, product, screenOf, text } from '../capture/build';
import { loadCorpus } from '../capture/load';
import { type ChangeName, tryChanges } from './seeded-changes';

const line = (at: number): Bounds => [0, 200 + 150 * at, 1080, 350 + 150 * at];
const id = (name: string) => ({ 'resource-id': `com.example.shop:id/${name}` });
/** Buttons, one under another. "Pay#pay" has an id. */
const buttons = (...labels: string[]) =>
  labels.map((label, at) =>
    button(label.split('#')[0]!, line(at), label.includes('#') ? id(label.split('#')[1]!) : {}),
  );
const menu = (...labels: string[]) => captureOf(...buttons(...labels));
const rawOf = (capture: Capture, words: string) => capture.nodes.find((it) => it.text === words)!.index;

function fate(was: Capture, now: Capture, words: string) {
  const answer = matchVersions({ capture: was }, { capture: now }).find(rawOf(was, words));
  if (answer.kind === 'found') return [now.nodes[answer.raw]!.text, ...answer.differences.map(({ kind }) => kind)];
  return answer.kind === 'gone' ? 'gone' : { maybe: answer.candidates.map((raw) => now.nodes[raw]!.text) };
}

describe('across versions', () => {
  test.each([
    [
      'fewer words, beside a rival',
      ['Large text', 'Help'],
      ['Large print', 'Large', 'Help'],
      ['Large', 'renamed', 'moved'],
    ],
    ['other words, the same id', ['Pay#pay', 'Help'], ['Help', 'Order#pay'], ['Order', 'renamed', 'moved']],
    ['a new id', ['Pay#pay', 'Help'], ['Pay#go', 'Help'], ['Pay', 'new-id']],
    [
      'other words, nothing else',
      ['Edit', 'Copy', 'Share', 'Help'],
      ['Change', 'Copy', 'Share', 'Help'],
      ['Change', 'renamed'],
    ],
    ['removed, and the rest slide up', ['Edit', 'Copy', 'Help'], ['Copy', 'Help'], 'gone'],
    [
      'replaced',
      ['Edit#edit', 'Copy', 'Share', 'Help'],
      ['Print#print', 'Copy', 'Share', 'Help'],
      { maybe: ['Print'] },
    ],
    ['its opposite', ['Allow', 'Help', 'Back'], ['Help', 'Back', 'Do not allow'], { maybe: ['Do not allow'] }],
    ['a twin beside it', ['Save', 'Help', 'Back'], ['Save', 'Save', 'Help', 'Back'], { maybe: ['Save', 'Save'] }],
    ['another page', ['Pay', 'Cart', 'Help'], ['Pay later', 'Inbox', 'Sent'], { maybe: ['Pay later'] }],
  ])('%s', (_name, before, after, expected) => {
    expect(fate(menu(...before), menu(...after), before[0]!.split('#')[0]!)).toEqual(expected);
  });

  test('two controls that became one are both merged into it', () => {
    const was = captureOf(
      ...buttons('Back'),
      button('First', [0, 400, 500, 500]),
      button('Last', [500, 400, 1080, 500]),
    );
    const now = captureOf(...buttons('Back'), button('First and last', [0, 400, 1080, 500]));
    for (const words of ['First', 'Last'])
      expect(fate(was, now, words)).toEqual(['First and last', 'merged', 'renamed']);
  });

  test("a button follows its item through a new order and price, and is never another item's", () => {
    const shop = (...names: string[]) =>
      captureOf(list(DISPLAY, ...names.map((name, at) => product(200 * at, name, `₹${names.length + at}0`))));
    const was = shop('Milk', 'Bread', 'Eggs');
    const find = (now: Capture) => {
      const answer = matchVersions({ capture: was }, { capture: now }).find(rawOf(was, 'Add'));
      return answer.kind === 'found' ? semanticNodeOf(now, answer.raw)?.context : undefined;
    };
    expect(find(shop('Eggs', 'Tea', 'Milk', 'Bread'))).toBe('Milk, ₹60');
    expect(find(shop('Tea', 'Bread', 'Eggs'))).toBeUndefined();
  });

  test('a layout is known by what it holds', () => {
    const page = (name: string, ...more: string[]) =>
      captureOf(...more, node('LinearLayout', [0, 200, 1080, 500], id(name), ...buttons('Pay', 'Help')));
    const [was, now] = [page('footer'), page('bar', box(line(9), text('Offers', line(9))))];
    expect(matchVersions({ capture: was }, { capture: now }).find(1)).toMatchObject({
      raw: 3,
      differences: [{ kind: 'new-id', from: 'footer', to: 'bar' }],
    });
  });

  test('icons that trade places are told apart by their looks, in another theme too', () => {
    const spots: Bounds[] = [0, 200].map((left) => [left, 1000, left + 150, 1150]);
    const capture = captureOf(
      ...buttons('Pay', 'Help'),
      ...spots.map((at) => node('ImageButton', at, { clickable: true })),
    );
    const version = (shapes: string[], ground: string, ink: string) => {
      const context = createCanvas(540, 1200).getContext('2d');
      context.scale(0.5, 0.5);
      context.fillStyle = ground;
      context.fillRect(0, 0, 1080, 2400);
      context.fillStyle = ink;
      shapes.forEach((shape, at) => {
        const [left, top] = spots[at]!;
        if (shape === 'bars') for (const y of [40, 70, 100]) context.fillRect(left + 40, top + y, 70, 10);
        else
          for (const [x, y, w, h] of [
            [70, 40, 10, 70],
            [40, 70, 70, 10],
          ])
            context.fillRect(left + x, top + y, w, h);
      });
      const { data } = context.getImageData(0, 0, 540, 1200);
      return { capture, pixels: { data, width: 540, height: 1200, display: capture.size } };
    };
    const match = matchVersions(version(['bars', 'plus'], '#fff', '#000'), version(['plus', 'bars'], '#123', '#eee'));
    expect([match.find(3), match.find(4)]).toMatchObject([
      { raw: 4, by: 'looks' },
      { raw: 3, by: 'looks' },
    ]);
  });

  test.skipIf(!hasCorpus).each<[ChangeName, number]>([
    ['reword', 0.9],
    ['new id', 0.95],
    ['reorder', 0.95],
    ['twin', 0.5],
    ['several at once', 0.8],
    ['remove', 0.95],
  ])('real screens, changed by "%s"', (name, share) => {
    const outcomes = realScreens.flatMap((capture, seed) => tryChanges(capture, name, seed, 2)).map((it) => it.outcome);
    const shareOf = (outcome: string) => outcomes.filter((it) => it === outcome).length / outcomes.length;
    expect(shareOf('right')).toBeGreaterThanOrEqual(share);
    expect(shareOf('wrong')).toBeLessThan(0.03);
  });
});

const realScreens = corpusFiles(/^screens.*\.xml$/)
  .filter((name, at) => at % 2 === 0 && !name.includes('-nodes'))
  .map(loadCorpus);

describe('from a selector alone', () => {
  const found = (selector: object, ...labels: string[]) =>
    matchSelector(selector, screenOf(...buttons(...labels)).nodes).found?.label;

  test('a control is named for its id or most of its words', () => {
    expect(found({ label: 'Pay' }, 'Pay now', 'Help')).toBe('Pay now');
    expect(found({ label: 'Pay', id: 'pay' }, 'Order#pay', 'Pay later')).toBe('Order');
    expect(found({ label: 'Pay' }, 'Pay now', 'Pay later')).toBeUndefined();
    expect(found({ label: 'Pay' }, 'Order', 'Help')).toBeUndefined();
  });

  test('never in another item', () => {
    const { nodes } = screenOf(list(DISPLAY, product(0, 'Milk', '₹29'), product(200, 'Bread', '₹40')));
    expect(matchSelector({ label: 'Add item', in: ['Bread'] }, nodes).found?.context).toBe('Bread, ₹40');
    expect(matchSelector({ label: 'Add', in: ['Eggs'] }, nodes).found).toBeUndefined();
  });
});
