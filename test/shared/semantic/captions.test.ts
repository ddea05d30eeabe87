import { describe, expect, test } from 'vitest';
import type { Bounds } from '../../../shared/geometry';
import { type Attributes, box, button, DISPLAY, linesOf, node, row, screenOf, text, webView } from '../capture/build';

const SIZES = ['Small', 'Medium', 'Large'];
const toggle = (kind: string, left: number, top = 400) =>
  node(kind, [left, top, left + 100, top + 100], { checkable: true, clickable: true });
const word = (words: string, left: number, top = 410, width = 160) => text(words, [left, top, left + width, top + 80]);

/** Each control's label, in the order of their places: by row, then from the left. */
const labelsOf = (...nodes: string[]) =>
  screenOf(...nodes)
    .nodes.filter(({ actions }) => actions.length > 0)
    .sort((a, b) => a.bounds[1] - b.bounds[1] || a.bounds[0] - b.bounds[0])
    .map(({ label, unlabeled }) => (unlabeled ? '' : label));

describe.each(['RadioButton', 'CheckBox', 'Switch'])('a row of %s', (kind) => {
  const after = SIZES.flatMap((size, at) => [toggle(kind, 150 + 310 * at), word(size, 255 + 310 * at)]);
  const before = SIZES.flatMap((size, at) => [word(size, 150 + 310 * at), toggle(kind, 315 + 310 * at)]);
  const heading = word('Size', 0, 410, 100);

  test('with captions after or before', () => {
    expect(labelsOf(...after)).toEqual(SIZES);
    expect(labelsOf(...before)).toEqual(SIZES);
  });

  test('with a heading at its start, or a note at its end', () => {
    expect(labelsOf(heading, ...after)).toEqual(SIZES);
    expect(labelsOf(heading, ...before)).toEqual(SIZES);
    expect(labelsOf(...before, word('*', 1070, 410, 10))).toEqual(SIZES);
  });

  test.each([
    ['above', 315],
    ['below', 505],
  ])('with captions %s, in either order of the tree', (_, top) => {
    const toggles = SIZES.map((_, at) => toggle(kind, 200 + 300 * at));
    const captions = SIZES.map((size, at) => word(size, 170 + 300 * at, top));
    expect(labelsOf(heading, ...toggles, ...captions)).toEqual(SIZES);
    expect(labelsOf(...captions, ...toggles)).toEqual(SIZES);
    expect(labelsOf(...toggles.flatMap((one, at) => [one, captions[at]!]))).toEqual(SIZES);
  });

  test('from right to left, in either order of the tree', () => {
    const names = ['صغير', 'وسط', 'كبير'];
    const nodes = names.flatMap((name, at) => [toggle(kind, 830 - 310 * at), word(name, 665 - 310 * at)]);
    expect(labelsOf(word('الحجم', 980, 410, 100), ...nodes)).toEqual(names.toReversed());
    expect(labelsOf(...nodes.toReversed())).toEqual(names.toReversed());
  });

  test.each([
    ['after', 105, 10],
    ['above', -30, -90],
    ['below', -30, 110],
  ])('in an evenly spaced grid, with captions %s', (_, dx, dy) => {
    const names = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
    const cells = names.flatMap((name, at) => {
      const [left, top] = [100 + 300 * (at % 3), 400 + 200 * Math.floor(at / 3)];
      return [toggle(kind, left, top), word(name, left + dx, top + dy)];
    });
    expect(labelsOf(...cells)).toEqual(names);
  });

  test('in a group that has a title', () => {
    const group = node('android.view.View', [0, 380, 1080, 520], { 'content-desc': 'Sizes' }, ...after);
    expect(labelsOf(group)).toEqual(SIZES);
  });

  test('whose last caption is cut off', () => {
    expect(labelsOf(...after.slice(0, -1))).toEqual(['Small', 'Medium', '']);
  });

  test('is not named by a heading over or beside it', () => {
    const toggles = [0, 1, 2].map((at) => toggle(kind, 200 + 300 * at));
    expect(labelsOf(text('Rate us', [200, 310, 900, 390]), ...toggles)).toEqual(['', '', '']);
    expect(labelsOf(heading, ...toggles)).toEqual(['', '', '']);
    expect(labelsOf(text('Options', [200, 310, 900, 390]), toggles[0]!)).toEqual(['']);
  });
});

describe('where the gaps do not tell', () => {
  const touching = SIZES.map((size, at) => [toggle('RadioButton', 160 + 260 * at), word(size, 260 + 260 * at)]);

  test("a radio's caption follows it", () => {
    expect(labelsOf(word('Size', 0), ...touching.flat())).toEqual(SIZES);
  });

  test('a caption goes with the control that it is wrapped with', () => {
    const pairs = SIZES.map((size, at) =>
      box([260 * at, 400, 260 * at + 260, 500], word(size, 260 * at), toggle('CheckBox', 160 + 260 * at)),
    );
    expect(labelsOf(...pairs, word('Optional', 780))).toEqual(SIZES);
  });

  test('a lone switch is named by its title, though a reading is nearer', () => {
    expect(labelsOf(word('Wi-Fi', 0), toggle('Switch', 800), word('Off', 905))).toEqual(['Wi-Fi']);
  });
});

describe('fields and sliders', () => {
  const SLIDER: Bounds = [40, 500, 1040, 600];
  const slider = (name: string) => node('SeekBar', SLIDER, { 'content-desc': name });
  const field = (more: Attributes = {}) => node('EditText', [40, 500, 1040, 640], more);

  test('fields side by side each take the caption over them', () => {
    const fields = [node('EditText', [40, 500, 500, 640]), node('EditText', [560, 500, 1040, 640])];
    expect(labelsOf(word('First', 40), word('Last', 560), ...fields)).toEqual(['First', 'Last']);
  });

  test('a caption that a slider says too is printed once', () => {
    expect(linesOf(word('Alarm', 40), slider('Alarm'))).toEqual(['slider_1 "Alarm"']);
    expect(linesOf(slider('Alarm'), word('Alarm', 40, 610))).toEqual(['slider_1 "Alarm"']);
    expect(linesOf(word('Alarm', 40), word('40%', 880), slider('Alarm'))).toEqual(['"40%"', 'slider_1 "Alarm"']);
    expect(linesOf(word('Alarm', 40), word('40%', 880), slider('Alarm, 40%'))).toEqual(['slider_1 "Alarm, 40%"']);
    expect(linesOf(word('Email', 40), field({ hint: 'Email' }))).toEqual(['input_1 "Email" empty']);
  });

  test('other words, and the same words far away, stay', () => {
    expect(linesOf(word('Sounds', 40), slider('Alarm'))).toEqual(['"Sounds"', 'slider_1 "Alarm"']);
    expect(linesOf(word('Alarm', 40, 100), slider('Alarm'))).toEqual(['"Alarm"', 'slider_1 "Alarm"']);
  });

  test('a heading does not name the field under it', () => {
    const heading = text('Sign in', [40, 400, 1040, 490], { heading: true });
    expect(linesOf(heading, field({ text: 'sam', 'resource-id': 'user' }))).toEqual([
      '"Sign in"',
      'input_1 (user) = "sam"',
    ]);
  });

  test("in a dump, a text that is the page's title is a heading, and any other is a caption", () => {
    const page = (above: string) =>
      node('android.webkit.WebView', DISPLAY, { text: 'Log in | Bank' }, word(above, 40), field({ text: 'sam' }));
    expect(labelsOf(page('Log in'))).toEqual(['']);
    expect(labelsOf(page('Customer'))).toEqual(['Customer']);
  });

  test("a hint that is the field's id with a noun added names the field", () => {
    const lines = (words: string, id: string) => linesOf(field({ text: words, 'resource-id': id }));
    expect(lines('User name', 'user')).toEqual(['input_1 "User name" empty']);
    expect(lines('Email address', 'a:id/email')).toEqual(['input_1 "Email address" empty']);
    expect(lines('User seven', 'user')).toEqual(['input_1 (user) = "User seven"']);
    expect(lines('Name', '')[0]).toContain('= "Name"');
  });
});

describe('a disabled button inside something tappable', () => {
  const CARD: Bounds = [0, 200, 1080, 600];
  const END: Bounds = [700, 450, 1040, 580];
  const title = word('Plan', 40, 220);
  const off = { clickable: false, enabled: false };

  test.each([
    button('Renew', END, off),
    node('ImageButton', END, { ...off, 'content-desc': 'Renew' }),
    node('android.view.ViewGroup', END, { ...off, focusable: true }, text('Renew', END)),
  ])('is a control of its own: %#', (renew) => {
    const lines = ['button_1 "Plan"', ' button_2 "Renew" disabled'];
    expect(linesOf(row(CARD, title, renew))).toEqual(lines);
    expect(linesOf(webView(row(CARD, title, renew)))).toEqual(lines);
  });

  test('greyed text, and the parts of a disabled row, are not', () => {
    expect(linesOf(row(CARD, title, text('Expired', END, off)))).toEqual(['button_1 "Plan, Expired"']);
    const disabledRow = node(
      'LinearLayout',
      CARD,
      { clickable: true, enabled: false },
      title,
      button('Renew', END, off),
    );
    expect(linesOf(disabledRow)).toEqual(['button_1 "Plan, Renew" disabled']);
  });
});
