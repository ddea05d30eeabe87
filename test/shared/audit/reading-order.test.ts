import { expect, test } from 'vitest';
import { auditCapture } from '../../../shared/audit/audit';
import { readingOrderOf } from '../../../shared/audit/reading-order';
import type { Bounds } from '../../../shared/geometry';
import { openCapture } from '../../../shared/saved/saved-capture';
import { readFileSync } from 'node:fs';
import { corpusFiles, corpusPath, hasCorpus } from '../../support/corpus';
import { button, captureOf, list, node, row, text, webView } from '../capture/build';

const at = (line: number): Bounds => [0, 200 * line, 1080, 200 * line + 200];
const PAGE: Bounds = [0, 200, 1080, 1400];
const said = (...children: string[]) => readingOrderOf(captureOf(...children)).map(({ says }) => says);
const real = (name: string) => openCapture(readFileSync(corpusPath(name))).capture;

test.each([
  [
    'a row speaks for its plain children, and a control in it is a stop of its own',
    [row(at(1), text('Milk', at(1)), node('ImageView', at(1)), text('₹29', at(1)), button('Add', at(1)))],
    ['Milk, ₹29', 'Add, Button'],
  ],
  [
    'a description replaces the text and the children',
    [node('FrameLayout', at(1), { clickable: true, 'content-desc': 'Cart' }, text('3', at(1)))],
    ['Cart'],
  ],
  [
    'a focusable box with only controls in it is passed over',
    [node('FrameLayout', at(1), { focusable: true }, button('Go', at(1)))],
    ['Go, Button'],
  ],
  [
    "a list's row is one stop though it takes no taps",
    [list(PAGE, node('LinearLayout', at(1), {}, text('Tea', at(1)), text('₹5', at(1))))],
    ['Tea, ₹5'],
  ],
  [
    "a scroll view's layout is hidden, so its texts are stops",
    [node('ScrollView', PAGE, { focusable: true }, node('LinearLayout', PAGE, {}, text('A', at(1)), text('B', at(2))))],
    ['A', 'B'],
  ],
  [
    'state comes first, and disabled last',
    [node('CheckBox', at(1), { text: 'Gift', checkable: true, clickable: true, enabled: false })],
    ['not checked, Gift, Check box, disabled'],
  ],
  ['a nameless icon is a stop', [node('ImageButton', at(1), { clickable: true })], ['Unlabelled, Button']],
  [
    'a password is not said',
    [node('EditText', at(1), { password: true, text: 'hunter22', hint: 'PIN' })],
    ['password, Edit box, PIN'],
  ],
  [
    "a web link's words are said once",
    [
      webView(
        PAGE,
        node('android.view.View', at(1), { clickable: true, 'content-desc': 'Help' }, text('Help', at(1))),
        text('Bye', at(2)),
      ),
    ],
    ['Help', 'Bye'],
  ],
  ['what has no pixels is no stop', [text('Gone', [0, 0, 0, 0]), text('Here', at(1))], ['Here']],
])('%s', (_, children, stops) => expect(said(...children)).toEqual(stops));

const stateless = (...children: string[]) =>
  auditCapture(captureOf(...children)).findings.filter(({ rule }) => rule === 'no-state').length;
const tappable = (className: string, more: object) => node(className, at(1), { clickable: true, ...more });

test.each([
  ['a check box that is not checkable', tappable('CheckBox', { text: 'Gift' }), 1],
  ['a picture whose id calls it a switch', tappable('ImageView', { 'resource-id': 'a.b:id/wifiSwitch' }), 1],
  ['a row whose switch is not checkable', row(at(1), text('Wi-Fi', at(1)), node('Switch', [900, 200, 1080, 400])), 1],
  ['a checkable switch', tappable('Switch', { checkable: true }), 0],
  ['a switch that says its state in words', tappable('Switch', { 'content-desc': 'Wi-Fi, off' }), 0],
  ['a button that switches something', tappable('ImageButton', { 'resource-id': 'a.b:id/switch_camera' }), 0],
  ["a web page's toggle button", webView(PAGE, tappable('ToggleButton', { text: 'Listen' })), 0],
])('no-state on %s', (_, child, findings) => expect(stateless(child)).toBe(findings));

test.skipIf(!hasCorpus)('on real screens', () => {
  expect(readingOrderOf(real('sequences/settings-airplane-mode/03.xml')).map(({ says }) => says)).toContain(
    'Airplane mode, off, Switch',
  );
  const underSheet = readingOrderOf(real('screens/amazon-location-sheet-over-results.xml'));
  expect(underSheet.find(({ says }) => says.startsWith('Most Purchased'))?.isCovered).toBe(true);
  const withToggles = corpusFiles(/\.xml$/).filter((name) =>
    /Switch"|CheckBox|[tT]oggle/.test(readFileSync(corpusPath(name), 'utf8')),
  );
  const flagged = withToggles.filter((name) =>
    auditCapture(real(name)).findings.some(({ rule }) => rule === 'no-state'),
  );
  expect(flagged).toEqual(['screens/amazon-filters.xml']);
});
