import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import type { Bounds } from '../../../shared/geometry';
import { semanticNodeOf } from '../../../shared/semantic/semantic';
import { matchSelector } from '../../../shared/target/versions/match-selector';
import { matchVersions } from '../../../shared/target/versions/match-versions';
import { box, button, captureOf, DISPLAY, list, node, product, screenOf, text } from '../capture/build';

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
    ['one of a menu of two', ['Edit', 'Help'], ['Change', 'Help'], { maybe: ['Change'] }],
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

  test('so are they where one has kept its id', () => {
    const first = (words: string, right: number) => button(words, [0, 400, right, 500], id('name'));
    const was = captureOf(...buttons('Back'), first('First', 500), button('Last', [500, 400, 1080, 500]));
    const now = captureOf(...buttons('Back'), first('First and last', 1080));
    for (const words of ['First', 'Last']) expect(fate(was, now, words)).toContain('merged');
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

  test('a control that was pushed out of sight is not taken for the one in its place', () => {
    const hidden = button('Edit', [0, 0, 0, 0]);
    const now = captureOf(...buttons('Print', 'Copy', 'Share', 'Help'), hidden);
    expect(fate(menu('Edit', 'Copy', 'Share', 'Help'), now, 'Edit')).toEqual(['Edit', 'moved']);
  });
});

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
