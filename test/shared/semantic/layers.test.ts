import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import { assessRisk } from '../../../shared/agent/policy/risk/risk';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import type { Bounds } from '../../../shared/geometry';
import { fromStored, toStored } from '../../../shared/saved/stored-capture';
import { rawNodesAt } from '../../../shared/semantic/hit-test';
import { semanticOf } from '../../../shared/semantic/semantic';
import { hasCorpus, referencePath } from '../../support/corpus';
import { box, button, captureOf, DISPLAY, dumpOfWindows, list, node, row, text } from '../capture/build';
import { edgeHandle, homeScreen, statusBar, taskbar, windowOf } from '../capture/system-windows';

const windows = (...roots: string[]) => parseCapture(dumpOfWindows(...roots));
const labelsOf = (capture: Capture) =>
  semanticOf(capture).nodes.flatMap((node) => (node.unlabeled ? [] : [node.label]));

function riskOf(capture: Capture, label: string) {
  const step: PhoneStep = { type: 'tap_text', text: label };
  return assessRisk(step, resolveStep(step, capture, []), capture)?.kind;
}

/** Rows of one height, from the top of some bounds. */
const rows = ([left, top, right]: Bounds, height: number, ...labels: string[]) =>
  labels.map((label, at) => {
    const y = top + at * height;
    return row([left, y, right, y + height], text(label, [left + 20, y + 10, right - 20, y + height - 10]));
  });

describe.skipIf(!hasCorpus)('the reference screens', () => {
  const load = (name: string) => parseCapture(readFileSync(referencePath(name)));

  test.each([
    ['cases/floating-window.xml', {}, ['Inbox', 'Starred', 'Drafts', 'Debug tools']],
    ['cases/pane-as-dialog.xml', {}, ['Sound', 'Display', 'Battery', 'Software update']],
    ['cases/buried-screen.xml', {}, ['Back', 'Delivery address', '1 Example Road']],
    ['cases/second-display.xml', { text: expect.stringContaining('another display') }, ['Radio', 'Map', 'Climate']],
    ['cases/game-surface.xml', { canvas: true }, ['Map of the level']],
    ['phone-output/pixel-taskbar-app.xml', { app: 'com.google.android.videos' }, ['Search', 'Watch now', 'Home']],
  ])('%s', (name, screen, labels) => {
    expect(semanticOf(load(name))).toMatchObject({ dialog: false, canvas: false, ...screen });
    expect(labelsOf(load(name))).toEqual(labels);
  });

  test('taps are held in dialogs, and not in a pane', () => {
    const prompt = load('phone-output/samsung-edge-perm.xml');
    expect(semanticOf(prompt).app).toBe('com.google.android.permissioncontroller');
    expect(riskOf(prompt, 'Only this time')).toBe('risky');
    expect(riskOf(load('cases/flutter-dialog.xml'), 'I understand')).toBe('risky');
    expect(riskOf(load('cases/pane-as-dialog.xml'), 'Sound')).toBeUndefined();
  });
});

describe('windows over an app', () => {
  const app = box(DISPLAY, button('Inbox', [0, 200, 1080, 340]));
  const icon = (label: string, bounds: Bounds) => node('ImageView', bounds, { 'content-desc': label, clickable: true });

  test("a launcher's bars are the system's, and its home screen is an app", () => {
    expect(semanticOf(windows(taskbar, edgeHandle, statusBar, app)).text).toBe(
      'app com.example.shop\nbutton_1 "Inbox"',
    );
    expect(labelsOf(windows(taskbar, statusBar, homeScreen))).toEqual(['Photos']);
  });

  test("another app's bubble is not the app, though it is listed first", () => {
    expect(semanticOf(windows(windowOf('com.example.chat', [0, 0, 160, 160], 'Ann'), app)).app).toBe(
      'com.example.shop',
    );
  });

  test("a permission prompt is held beside another app's larger window", () => {
    const prompt = windowOf('com.android.permissioncontroller', [100, 1800, 980, 2000], 'Precise');
    expect(riskOf(windows(windowOf('com.example.video', [0, 0, 1080, 1200], 'Play'), prompt), 'Precise')).toBe('risky');
  });

  test.each([
    [
      'a column of icons',
      box([920, 900, 1080, 1220], icon('Pen', [920, 900, 1080, 1060]), icon('Ruler', [920, 1060, 1080, 1220])),
    ],
    [
      'a selection toolbar',
      box([100, 900, 700, 1030], button('Cut', [100, 900, 400, 1030]), button('Copy', [400, 900, 700, 1030])),
    ],
    [
      'a snackbar',
      box([20, 2100, 1060, 2240], text('Saved', [40, 2130, 700, 2210]), button('Undo', [800, 2100, 1060, 2240])),
    ],
  ])('%s leaves the app in reach', (_, floating) => {
    expect(semanticOf(windows(app, floating)).dialog).toBe(false);
    expect(labelsOf(windows(floating, app))).toContain('Inbox');
  });

  const MENU: Bounds = [600, 900, 1060, 1160];
  test.each([
    ['a menu of one item', box(MENU, node('ListView', MENU, {}, ...rows(MENU, 260, 'About')))],
    ['a Compose menu', box(MENU, ...rows(MENU, 130, 'About', 'Help'))],
  ])('%s covers it', (_, menu) => {
    expect(semanticOf(windows(app, menu)).dialog).toBe(true);
    expect(labelsOf(windows(app, menu))).not.toContain('Inbox');
  });
});

describe('a lone window away from the corner', () => {
  const settings = (bounds: Bounds, ...more: string[]) =>
    windows(box(bounds, list(bounds, ...rows(bounds, 130, 'Sound', 'Software update')), ...more));
  const toolbar = node('Toolbar', [0, 1220, 1080, 1360], { 'resource-id': 'a:id/toolbar' });
  const SIDE: Bounds = [930, 48, 2560, 1600];

  test.each<[string, Capture]>([
    ["a tablet's second pane", settings(SIDE)],
    ['a pane on the left', { ...settings([20, 80, 1280, 960]), size: { width: 1920, height: 1080 } }],
    ['the lower half of a split screen', settings([0, 1220, 1080, 2400], toolbar)],
  ])('%s is no dialog', (_, capture) => {
    expect(semanticOf(capture).dialog).toBe(false);
    expect(riskOf(capture, 'Sound')).toBeUndefined();
  });

  test.each<[string, Capture]>([
    ['a menu', settings([555, 73, 1070, 700])],
    ['a list in the middle of a phone', settings([60, 600, 1020, 1800])],
    ['a list in the middle of a tablet', { ...settings([600, 100, 1960, 1500]), size: { width: 2560, height: 1600 } }],
    ['a sheet', settings([0, 1220, 1080, 2400])],
    ['a tall list with an answer', settings(SIDE, button('OK', [2200, 1480, 2500, 1580]))],
    ['a tall list with a question', settings(SIDE, text('Erase which?', [950, 900, 2000, 980]))],
  ])('%s is one', (_, capture) => {
    expect(semanticOf(capture).dialog).toBe(true);
  });
});

describe("Flutter's dialogs", () => {
  const view = (bounds: Bounds, words = '', more = {}, ...children: string[]) =>
    node('android.view.View', bounds, { 'content-desc': words, ...more }, ...children);
  const card = ([left, top, right, bottom]: Bounds, ...more: string[]) =>
    view(
      [left, top, right, bottom],
      '',
      {},
      view([left + 40, top + 40, right - 40, top + 120], 'Erase the album'),
      node('Button', [right - 400, bottom - 150, right - 40, bottom - 30], { 'content-desc': 'Fine', clickable: true }),
      ...more,
    );
  const MIDDLE: Bounds = [105, 900, 975, 1500];
  const WIDE: Bounds = [0, 0, 2560, 1600];
  const TAPS = { clickable: true };

  test.each([
    ['inside a barrier in French', captureOf(view(DISPLAY, 'Ignorer', TAPS, card(MIDDLE)))],
    ['after a barrier in Japanese', captureOf(view(DISPLAY, '閉じる', TAPS), card(MIDDLE))],
    ['pushed up by the keyboard', captureOf(view(DISPLAY, 'Schließen', TAPS, card([105, 300, 975, 900])))],
    ['on a tablet', windows(box(WIDE, view(WIDE, 'Dismiss', TAPS, card([1000, 600, 1560, 1000]))))],
    ['with no barrier', captureOf(view(DISPLAY, '', {}, card(MIDDLE)))],
  ])('a card %s is a dialog, and its answer is held', (_, capture) => {
    expect(semanticOf(capture).dialog).toBe(true);
    expect(riskOf(capture, 'Fine')).toBe('risky');
  });

  test.each([
    ['a page that takes taps', [view(DISPLAY, 'Albums', TAPS, card(DISPLAY))]],
    ['a form in a card', [view(DISPLAY, '', TAPS, card(MIDDLE, node('EditText', [150, 1100, 900, 1220])))]],
    ['a card under a title', [view([40, 100, 600, 200], 'Albums'), card(MIDDLE)]],
    ['a card at the foot of a map', [view(DISPLAY, 'Map', TAPS), card([40, 1800, 1040, 2300])]],
  ])('%s is none', (_, children) => {
    expect(semanticOf(captureOf(...children)).dialog).toBe(false);
  });
});

describe('pages in one place', () => {
  const layer = (order: number, ...children: string[]) =>
    node('android.view.ViewGroup', DISPLAY, order ? { 'drawing-order': order } : {}, ...children);
  const title = (words: string) => text(words, [40, 120, 800, 220]);
  const BODY: Bounds = [0, 260, 1080, 2000];
  const basket = (order: number) => layer(order, title('Basket'), button('Empty', [40, 2100, 1040, 2240]));
  const feed = (order: number) => layer(order, list(DISPLAY, ...rows(DISPLAY, 240, 'First', 'Second')));
  const cities = (order: number) => layer(order, title('City'), list(BODY, ...rows(BODY, 140, 'Oslo')));
  const form = (order: number) => layer(order, title('Name'), button('Save', [40, 1300, 1040, 1440]));

  test.each([
    ['a list', [cities(2), basket(1)], ['City', 'Oslo']],
    ['a form that does not scroll', [basket(1), form(2)], ['Name', 'Save']],
    ['the last of three', [basket(1), form(2), cities(3)], ['City', 'Oslo']],
  ])('%s covers what is under it', (_, pages, labels) => {
    expect(labelsOf(captureOf(...pages))).toEqual(labels);
    expect(semanticOf(captureOf(...pages)).dialog).toBe(false);
  });

  test('with no drawing order both stay, and are marked', () => {
    const { text } = semanticOf(captureOf(basket(0), cities(0)));
    expect(text).toContain('button_1 "Empty" overlaps button_2');
    expect(text).toContain('button_2 "Oslo" overlaps button_1');
  });

  test.each([
    ['a toolbar and a button over a feed', feed(1), layer(2, title('For you'), button('New', [880, 2100, 1040, 2260]))],
    ['a toast over the title', basket(1), layer(2, title('Saved'))],
    ['a sheet over the lower half', feed(1), layer(2, list([0, 1100, 1080, 2400], text('Near', [0, 1200, 500, 1300])))],
  ])('a clear layer with %s hides nothing', (_, page, clear) => {
    const capture = captureOf(page, clear);
    expect(semanticOf(capture).fates.filter(({ rule }) => rule === 'covered')).toEqual([]);
    expect(semanticOf(capture).text).not.toContain('overlaps');
  });
});

describe('displays', () => {
  const on = (id: number, bounds: Bounds, label: string) =>
    node('FrameLayout', bounds, { 'display-id': id }, button(label, [0, 200, 500, 300]));
  const listed = (id: number, bounds: string, label: string) =>
    `<display id="${id}"><window bounds="${bounds}" type="TYPE_APPLICATION"><hierarchy>${button(label, [0, 200, 500, 300])}</hierarchy></window></display>`;

  test.each([
    ['numbered on its nodes', windows(on(4, [0, 0, 3840, 2160], 'Films'), on(0, DISPLAY, 'Radio'))],
    [
      'listed by --windows',
      parseCapture(
        `<displays>${listed(0, '[0,0][1080,2400]', 'Radio')}${listed(2, '[0,0][3840,2160]', 'Films')}</displays>`,
      ),
    ],
  ])('another display, %s, is left out and mentioned, also once saved', (_, read) => {
    for (const capture of [read, fromStored(toStored(read))]) {
      expect(semanticOf(capture).text).toBe('app com.example.shop\nanother display is not shown\nbutton_1 "Radio"');
      expect(capture.size).toEqual({ width: 1080, height: 2400 });
      expect(rawNodesAt(capture, [100, 250]).map((index) => capture.nodes[index]?.text)).toEqual(['Radio', '']);
    }
  });

  test('a capture of the second display alone shows it', () => {
    expect(semanticOf(windows(on(2, DISPLAY, 'Films'))).text).toBe('app com.example.shop\nbutton_1 "Films"');
  });
});

describe('a large area with no nodes', () => {
  const AREA: Bounds = [0, 300, 1080, 2100];
  const back = button('Back', [0, 100, 160, 260]);
  const within = button('Jump', [40, 1800, 1040, 2000]);

  test.each([
    ['a game with a button on it', [node('android.view.View', DISPLAY, { focusable: true }), within], true],
    ['a chart', [back, node('android.view.View', AREA, { 'content-desc': 'Sales' })], true],
    ["an engine's own view", [back, node('org.example.engine.Stage', AREA)], true],
    ['a container that exposes nothing', [back, box(AREA)], true],
    ['a background', [node('android.view.View', DISPLAY, { 'content-desc': 'Home' }), within], false],
    ['an empty list', [back, node('RecyclerView', AREA)], false],
    ['a page of text', [back, node('android.view.View', AREA, { 'content-desc': 'These terms. '.repeat(9) })], false],
    ['a small drawing', [back, node('android.view.View', [0, 300, 1080, 900], { focusable: true })], false],
  ])('%s', (_, children, isCanvas) => {
    expect(semanticOf(captureOf(...children)).canvas).toBe(isCanvas);
  });
});
