import { describe, expect, test } from 'vitest';
import { describeDiff } from '../../../shared/diff/describe';
import { diffScreens } from '../../../shared/diff/diff';
import {
  sameScreen,
  sameScreenAndIndexes,
  sameScreenButForTicks,
  withoutClocks,
} from '../../../shared/diff/same-screen';
import type { Bounds } from '../../../shared/geometry';
import { semanticOf } from '../../../shared/semantic/semantic';
import { hasCorpus } from '../../support/corpus';
import { button, captureOf, DISPLAY, list, node, product, row, screenOf, text } from '../capture/build';
import { loadCorpus } from '../capture/load';

const TOP: Bounds = [0, 200, 1080, 400];
const MIDDLE: Bounds = [0, 1000, 1080, 1200];
const LOW: Bounds = [0, 2000, 1080, 2200];

const between = (middle: string) => screenOf(text('Player', TOP), middle, button('Close', LOW));

describe('diff', () => {
  test.each([
    [button('Play', MIDDLE), button('Pause', MIDDLE), 'changed button_1 "Pause": was "Play"'],
    [button('Pay', MIDDLE, { enabled: false }), button('Pay', MIDDLE), 'changed button_1 "Pay": now enabled'],
    [button('All', MIDDLE), button('All', MIDDLE, { selected: true }), 'changed button_1 "All": now selected'],
    [
      node('EditText', MIDDLE, { hint: 'Name', text: 'Name' }),
      node('EditText', MIDDLE, { hint: 'Name', text: 'A"\nadded' }),
      'changed input_1 "Name": empty -> "A\\" added"',
    ],
    [
      node('EditText', MIDDLE, { hint: 'PIN', password: true }),
      node('EditText', MIDDLE, { hint: 'PIN', password: true, text: '1234' }),
      'changed input_1 "PIN": empty -> filled',
    ],
  ])('one change is one line (%#)', (before, after, line) => {
    expect(describeDiff(diffScreens(between(before), between(after)))).toEqual([line]);
  });

  test('a scroll reads as moves, with ids from the new capture', () => {
    const before = screenOf(list(DISPLAY, product(0, 'Milk', '29'), product(200, 'Bread', '29')));
    const after = screenOf(list(DISPLAY, product(0, 'Bread', '29'), product(200, 'Eggs', '60')));
    const { added, removed, changed } = diffScreens(before, after);
    expect(removed.map((gone) => gone.context ?? gone.label)).toEqual(['Milk', '29', 'Milk, 29']);
    expect(added.map((come) => come.context ?? come.label)).toEqual(['Eggs', '60', 'Eggs, 60']);
    expect(changed.map((change) => change.what)).toEqual([['moved'], ['moved'], ['moved']]);
    expect(changed[2]).toMatchObject({ before: { id: 'button_2' }, after: { id: 'button_1' } });
  });

  test('the rows of another page are not the old rows renamed', () => {
    const page = (...names: string[]) =>
      screenOf(...[TOP, MIDDLE, LOW].map((bounds, at) => row(bounds, text(names[at]!, bounds))));
    expect(diffScreens(page('Network', 'Apps', 'Battery'), page('Internet', 'SIMs', 'VPN')).changed).toEqual([]);
  });

  test.skipIf(!hasCorpus)('a real switch is changed, and nothing is added or removed', () => {
    const [before, after] = ['03', '04'].map((name) =>
      semanticOf(loadCorpus(`sequences/settings-airplane-mode/${name}.xml`)),
    );
    const { added, removed, changed } = diffScreens(before!, after!);
    expect([added, removed]).toEqual([[], []]);
    expect(changed.filter((change) => change.after.role === 'switch').map((change) => change.what)).toEqual([
      ['checked'],
    ]);
  });
});

describe('clocks', () => {
  const changesBetween = (before: string, after: string) =>
    describeDiff(withoutClocks(diffScreens(screenOf(text(before, TOP)), screenOf(text(after, TOP)))));

  test.each([
    ['9:41 AM', '9:42 AM'],
    ['12:59', '1:00'],
    ['0:58 / 3:20', '1:01 / 3:20'],
    ['Resend in 29 s', 'Resend in 27 s'],
    ['Recording for 5 s', 'Recording for 12 s'],
    ['Clip of 30 s, 9:41 AM', 'Clip of 30 s, 9:42 AM'],
  ])('%s to %s is no change', (before, after) => {
    expect(changesBetween(before, after)).toEqual([]);
    expect(sameScreenButForTicks(captureOf(text(before, TOP)), captureOf(text(after, TOP)))).toBe(true);
    expect(sameScreen(captureOf(text(before, TOP)), captureOf(text(after, TOP)))).toBe(true);
  });

  test.each([
    ['7:00 AM', '7:05 AM'],
    ['7:00 AM', '7:00 PM'],
    ['07:00', '08:30'],
    ['2 items', '3 items'],
    ['Screen timeout, 15 seconds', 'Screen timeout, 30 seconds'],
    ['Screen timeout, 30 seconds', 'Screen timeout, 15 seconds'],
  ])('%s to %s is a change', (before, after) => {
    expect(changesBetween(before, after)).not.toEqual([]);
    expect(sameScreenButForTicks(captureOf(text(before, TOP)), captureOf(text(after, TOP)))).toBe(false);
  });

  test('a screen has not settled while anything moves or is typed', () => {
    const picture = (top: number) => captureOf(node('ImageView', [0, top, 500, top + 500]));
    const field = (typed: string) => captureOf(node('EditText', TOP, { text: typed }));
    expect(sameScreen(picture(0), picture(0))).toBe(true);
    expect(sameScreen(picture(0), picture(1))).toBe(false);
    expect(sameScreen(field('7:00'), field('7:01'))).toBe(false);
  });
});

test('a node that loads out of sight leaves the screen the same, and shifts its raw indexes', () => {
  const [before, after] = [
    captureOf(text('Pay', TOP)),
    captureOf(text('Above', [0, -200, 500, -100]), text('Pay', TOP)),
  ];
  expect(sameScreen(before, after)).toBe(true);
  expect(sameScreenAndIndexes(before, after)).toBe(false);
  expect(sameScreenAndIndexes(before, captureOf(text('Pay', TOP)))).toBe(true);
});
