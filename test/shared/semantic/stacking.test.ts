import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { containsPoint, type Bounds } from '../../../shared/geometry';
import { findByText } from '../../../shared/semantic/find-text';
import { controlAt, rawNodesAt } from '../../../shared/semantic/hit-test';
import { semanticOf } from '../../../shared/semantic/semantic';
import {
  box,
  button,
  captureOf,
  DISPLAY,
  dumpOfWindows,
  linesOf,
  node,
  row,
  screenOf,
  text,
  webView,
} from '../capture/build';

const TOP: Bounds = [0, 200, 1080, 400];
const LOW: Bounds = [0, 2000, 1080, 2200];
const BOTTOM_HALF: Bounds = [0, 1400, 1080, 2400];

const page = (more = {}) =>
  node('FrameLayout', DISPLAY, more, button('Menu', TOP), text('Total', [0, 1600, 500, 1700]), button('Pay', LOW));
const sheet = (more = {}) =>
  node('FrameLayout', BOTTOM_HALF, more, text('Sort by', [0, 1450, 500, 1550]), button('Price', LOW));
const scrim = (more = {}) => node('android.view.View', DISPLAY, { clickable: true, ...more });
const labelsOf = (capture: Capture) =>
  semanticOf(capture)
    .nodes.filter((node) => !node.unlabeled)
    .map((node) => node.label);

describe('within a window', () => {
  test.each([
    ['a named scrim after the page', [page(), scrim({ 'resource-id': 'a:id/scrim' }), sheet()]],
    ['a named scrim before the page', [box(DISPLAY, scrim({ 'resource-id': 'a:id/touch_outside' }), sheet()), page()]],
    ['a nameless scrim in a layer with its sheet', [box(DISPLAY, scrim(), sheet()), page()]],
    ['drawing order', [sheet({ 'drawing-order': 3 }), scrim({ 'drawing-order': 2 }), page({ 'drawing-order': 1 })]],
  ])('%s shows that the page is covered', (_, children) => {
    const capture = captureOf(...children);
    expect(labelsOf(capture)).toEqual(['Sort by', 'Price']);
    expect(semanticOf(capture).dialog).toBe(true);
    expect(controlAt(capture, [540, 2100])?.label).toBe('Price');
    const pay = capture.nodes.findIndex((raw) => raw.text === 'Pay');
    expect(semanticOf(capture).fates[pay]).toMatchObject({ rule: 'covered', why: expect.stringContaining('scrim') });
  });

  test('a map covers nothing, wherever it comes in the file', () => {
    const search = button('Search', TOP);
    expect(labelsOf(captureOf(search, box(DISPLAY, scrim(), sheet())))).toEqual(['Search', 'Sort by', 'Price']);
  });

  test('a transparent wrapper covers nothing', () => {
    const clear = node('FrameLayout', DISPLAY, { 'drawing-order': 2 });
    expect(labelsOf(captureOf(page({ 'drawing-order': 1 }), clear))).toEqual(['Menu', 'Total', 'Pay']);
  });

  test('a clear tap target over a card is named by the text that shows through', () => {
    const words = text('Holiday photos', [40, 250, 700, 350], { 'drawing-order': 1 });
    expect(linesOf(box(TOP, words, node('View', TOP, { clickable: true, 'drawing-order': 2 })))).toEqual([
      'button_1 "Holiday photos"',
    ]);
  });

  test('where the capture cannot tell, both stay and the text says so', () => {
    expect(linesOf(button('Pay', LOW), button('Price', LOW))).toEqual([
      'button_1 "Pay" overlaps button_2',
      'button_2 "Price" overlaps button_1',
    ]);
  });

  test("a web page's dialog covers the page under it", () => {
    const dialog = node('android.app.Dialog', BOTTOM_HALF, {}, button('Accept', LOW));
    expect(labelsOf(captureOf(webView(dialog, button('Buy', LOW))))).toEqual(['Accept']);
  });
});

describe('tap points', () => {
  const middle: Bounds = [400, 200, 700, 400];

  test.each([
    ['a child control', [row(TOP, text('Alarm', [0, 200, 300, 400]), button('Edit', middle))]],
    ['a floating button', [row(TOP, text('Alarm', [0, 200, 300, 400])), button('Edit', middle)]],
  ])('a row is tapped clear of %s', (_, children) => {
    const capture = captureOf(...children);
    for (const control of semanticOf(capture).nodes) expect(controlAt(capture, control.tap)).toBe(control);
  });

  test('a control that runs past its scrolling container is tapped inside it', () => {
    const scroller = node('ScrollView', [0, 0, 1080, 2050], { scrollable: true }, button('Add', LOW));
    expect(screenOf(scroller).nodes[1]?.tap).toEqual([540, 2025]);
  });

  test('picking starts with what a finger would hit, then goes from small to large', () => {
    const capture = captureOf(row(TOP, text('Alarm', middle)), text('Note', LOW));
    expect(rawNodesAt(capture, [540, 300])).toEqual([1, 2, 0]);
    expect(rawNodesAt(capture, [540, 2100])).toEqual([3, 0]);
    expect(controlAt(capture, [540, 2100])).toBeUndefined();
  });
});

describe('between windows', () => {
  const form = box(DISPLAY, node('EditText', [0, 1250, 1080, 1650], { hint: 'Note' }), button('Send', LOW));
  const keys = { package: 'com.google.android.inputmethod.latin' };
  const keyboard = node(
    'FrameLayout',
    DISPLAY,
    keys,
    button('q', [0, 1400, 540, 2400], keys),
    button('p', [540, 1400, 1080, 2400], keys),
  );

  test.each<[string, Capture]>([
    ['its window', parseCapture(dumpOfWindows(keyboard, form))],
    [
      'the facts',
      { ...parseCapture(dumpOfWindows(form)), facts: { keyboardShown: true, keyboardBounds: BOTTOM_HALF } },
    ],
  ])('a keyboard known from %s covers what is under it', (_, capture) => {
    const screen = semanticOf(capture);
    expect(screen.text).toBe('app com.example.shop\nkeyboard shown\ninput_1 "Note" empty');
    expect(containsPoint(BOTTOM_HALF, screen.nodes[0]!.tap)).toBe(false);
    expect(findByText(screen, 'Send')).toEqual([]);
    expect(controlAt(capture, [540, 2100])).toBeUndefined();
  });

  test("a dialog's window covers the whole app, in either order", () => {
    const dialog = box(
      [100, 1000, 980, 1400],
      text('Delete?', [140, 1020, 900, 1100]),
      button('Yes', [700, 1250, 940, 1380]),
    );
    for (const roots of [
      [page(), dialog],
      [dialog, page()],
    ]) {
      expect(semanticOf(parseCapture(dumpOfWindows(...roots))).text).toBe(
        'app com.example.shop\ndialog in front\n"Delete?"\nbutton_1 "Yes"',
      );
    }
  });

  test("another app's floating window covers only its own place", () => {
    const video = { package: 'com.example.video' };
    const floating = node('FrameLayout', [0, 1900, 1080, 2300], video, button('Pause', LOW, video));
    expect(labelsOf(parseCapture(dumpOfWindows(page(), floating)))).toEqual(['Menu', 'Total', 'Pause']);
  });
});
