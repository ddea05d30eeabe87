import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { assessRisk } from '../../../shared/agent/policy/risk/risk';
import { tapRisksOf } from '../../../shared/agent/policy/risk/tap-risk';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import type { Bounds } from '../../../shared/geometry';
import { semanticNodeOf, semanticOf } from '../../../shared/semantic/semantic';
import { corpusPath, hasCorpus, referencePath } from '../../support/corpus';
import { box, button, captureOf, dumpOfWindows, list, node, row, text, webView } from '../capture/build';

const line = (at: number): Bounds => [80, 900 + 130 * at, 1000, 1010 + 130 * at];
const buttons = (labels: string[], from = 0) => labels.map((label, at) => button(label, line(from + at)));
const dialog = (...children: string[]) => parseCapture(dumpOfWindows(box([60, 850, 1020, 2000], ...children)));
const icon = (id: string, bounds: Bounds = [900, 1200, 1040, 1340]) =>
  node('ImageButton', bounds, { clickable: true, 'resource-id': id && `com.shop:id/${id}` });
const rowOf = (...texts: string[]) =>
  list([0, 800, 1080, 2000], row([0, 880, 1080, 1400], ...texts.map((words, at) => text(words, line(at)))));
const page = (...children: string[]) =>
  captureOf(text('Your things', [40, 400, 600, 480]), text('Today and yesterday', [40, 500, 600, 580]), ...children);

const heldOn = (capture: Capture) =>
  semanticOf(capture).nodes.flatMap(({ id, label }) => (tapRisksOf(capture).get(id) ? [label] : []));
const riskOf = (step: PhoneStep, capture: Capture) => assessRisk(step, resolveStep(step, capture), capture);

describe('a label', () => {
  test.each([
    ...[
      '7',
      '28',
      '10:30',
      '+',
      'Tuesday, 14 January 2025',
      'Playlists',
      'New tab',
      'Fast forward',
      'Forward 30 seconds',
    ],
    ...[
      'Remove one',
      'Continue shopping',
      'Order history',
      'Call settings',
      'Recently deleted',
      'Clear filters',
      'Sort order',
    ],
    ...["Don't delete", 'How to delete a file', 'View order', 'Next month'],
  ])('%s is harmless, also beside a price and a risky word', (label) => {
    expect(heldOn(page(text('Delete or pay ₹58', line(0)), button(label, line(1))))).toEqual([]);
  });

  test.each([
    ...[
      'Review and pay',
      'Confirm my order',
      'Place your order',
      'Remove 1 photo',
      'Clear search history',
      "Don't save",
    ],
    ...['Share location', 'Book a table for two at seven', 'No, delete it', 'Slide to pay', 'Move to trash', '$4.99'],
    ...['Yearly $29.99', '+1 202 555 0147', 'Send error report', 'Cancel my visit to the dentist', '➤', 'Clear'],
  ])('%s is held', (label) => {
    expect(heldOn(page(button(label, line(1))))).toEqual([label]);
  });

  test.each([
    [['Ten ways to share a flat with friends', '4 min read'], false],
    [['Share prices tumble as the markets open in Asia', '2 hours ago'], false],
    [['Why people delete their accounts', 'Opinion'], false],
    [['System', 'Languages, time, backup, reset'], false],
    [['Amul Milk', '₹29'], false],
    [['Delete all messages that are older than thirty days', 'Frees 2 GB'], true],
    [['Start afresh', 'Erase everything on this phone'], true],
    [['Clear', '24°'], false],
    [['Transfer $500 to the savings account of Anna Lee'], true],
    [['I accept the terms and conditions of this service'], true],
    [['2 items', '₹58', 'Pay'], true],
    [['Anna Lee', 'Mobile', 'Call'], true],
  ])('the row %j is held: %s', (texts, isHeld) => {
    expect(heldOn(page(rowOf(...texts))).length > 0).toBe(isHeld);
  });

  test('"Clear" is harmless beside a field, and "Forward" in a browser', () => {
    const field = node('EditText', [40, 900, 880, 1010], { text: 'milk', clickable: true });
    expect(heldOn(page(field, button('Clear', [890, 900, 1040, 1010])))).toEqual([]);
    expect(heldOn(page(...buttons(['Forward', 'New tab'])))).toEqual([]);
    expect(heldOn(page(...buttons(['Forward', 'Archive'])))).toEqual(['Forward']);
  });

  test('digits are held on the PIN pad of a payment', () => {
    expect(heldOn(captureOf(text('Enter your PIN to pay', line(0)), ...buttons(['1', '2'], 1)))).toEqual(['1', '2']);
  });
});

describe('a dialog', () => {
  test('in a menu or sheet, only the risky item is held', () => {
    const items = ['Rename', 'Copy', 'Delete', 'Details'];
    expect(heldOn(dialog(...buttons(items)))).toEqual(['Delete']);
    expect(heldOn(dialog(...buttons(['Rename', 'Delete'])))).toEqual(['Delete']);
    expect(heldOn(dialog(text('Book report', line(0)), ...buttons(items, 1)))).toEqual(['Delete']);
  });

  test("a menu's title speaks for its items", () => {
    const people = ['Anna', 'Ben', 'Family', 'Work'];
    expect(heldOn(dialog(text('Send to', line(0)), ...buttons(people, 1)))).toEqual(people);
  });

  test.each([
    ['Delete this message?', ['For me', 'For everyone', 'Cancel'], ['For me', 'For everyone']],
    ['Your photos will be lost.', ['Fine', 'Not now'], ['Fine']],
    ['Are you sure?', ['Yes', 'No'], ['Yes']],
    ['Save your changes?', ['Save', 'No', 'Cancel'], ['No']],
    ['Use dark colours?', ['Yes', 'No'], []],
    ['¿Eliminar esta foto?', ['Aceptar', 'Cancelar'], ['Aceptar']],
    ['La batería está baja y la pantalla se atenúa', ['Aceptar'], []],
    ['Diese Datei wird gelöscht.', ['OK', 'Abbrechen'], ['OK']],
    ['Czy na pewno chcesz to zrobić?', ['OK'], ['OK']],
  ])('under "%s", of %j it holds %j', (question, answers, held) => {
    expect(heldOn(dialog(text(question, line(0)), ...buttons(answers, 1)))).toEqual(held);
  });

  test('a question on a web page is answered by its own buttons only', () => {
    const prompt = [text('Remove this card?', line(0)), ...buttons(['Fine', 'Keep it'], 1)];
    const rest = [text('More to read', line(5)), button('Gardens', line(6))];
    expect(heldOn(captureOf(webView(...prompt, ...rest)))).toEqual(['Fine']);
    const marked = node(
      'android.app.Dialog',
      [60, 850, 1020, 1400],
      {},
      text('The card will be removed.', line(0)),
      button('Fine', line(1)),
    );
    expect(heldOn(captureOf(webView(marked, ...rest, ...buttons(['Ponds', 'Trees'], 7))))).toContain('Fine');
  });
});

test.each([
  ['btn_back', undefined],
  ['overflowMenu', undefined],
  ['iv_del', 'risky'],
  ['sendButton', 'risky'],
  ['add_friend', 'risky'],
  ['menu_star_all', 'unknown'],
  ['fab', 'unknown'],
  ['', 'unknown'],
])('an unlabeled control with the id "%s" is %s', (id, kind) => {
  expect([...tapRisksOf(captureOf(icon(id))).values()].map((risk) => risk?.kind)).toEqual([kind]);
});

test('an unlabeled icon is Back in the first corner, and anything in the other', () => {
  expect(heldOn(captureOf(icon('', [0, 90, 140, 230]), icon('', [940, 90, 1080, 230])))).toEqual(['top right']);
});

test.each([
  ['Note', 120, [], false],
  ['Start writing', 900, [], false],
  ['Message', 400, [], true],
  ['Name', 120, [], true],
  ['Add a note', 120, [button('Pay', line(8))], true],
  ['Write here', 400, [button('Send', [900, 700, 1060, 1000])], true],
])('a line break in the field "%s", %i px high', (hint, height, others, isHeld) => {
  const capture = captureOf(
    node('EditText', [40, 600, 880, 600 + height], { hint, clickable: true, focused: true }),
    ...others,
  );
  const type = (typed: string) =>
    riskOf({ type: 'type', target: { id: 'input_1' }, text: typed }, capture) !== undefined;
  expect([type('a\nb'), riskOf({ type: 'key', key: 'enter' }, capture) !== undefined, type('a\tb')]).toEqual([
    isHeld,
    isHeld,
    true,
  ]);
});

describe.skipIf(!hasCorpus)('the reference material', () => {
  const open = (path: string) => parseCapture(readFileSync(path));

  test.each(['kanji-risky.xml', 'loanword-risky.xml'])('every button of %s is known to be risky', (file) => {
    const kinds = [...tapRisksOf(open(referencePath(`cases/${file}`))).values()].map((risk) => risk?.kind);
    expect(new Set(kinds)).toEqual(new Set(['risky']));
  });

  test("a Flutter dialog's answer is judged by its question", () => {
    expect(heldOn(open(referencePath('cases/flutter-dialog.xml')))).toEqual(['I understand']);
  });

  test('on real screens every risky control is held, and at most 2% of the harmless ones with a label', () => {
    const rows = readFileSync(corpusPath('risk-labels.tsv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((it) => it.split('\t'));
    const captures = new Map([...new Set(rows.map(([file]) => file))].map((file) => [file, open(corpusPath(file))]));
    const isHeld = ([file, raw]: string[]) => {
      const capture = captures.get(file)!;
      const control = semanticNodeOf(capture, Number(raw));
      return (
        !control?.actions.includes('tap') || riskOf({ type: 'tap', target: { id: control.id } }, capture) !== undefined
      );
    };
    expect(rows.filter((it) => it[2] === 'risky' && !isHeld(it))).toEqual([]);
    const harmless = rows.filter((it) => it[2] !== 'risky' && it[3] === '1');
    expect(harmless.filter(isHeld).length / harmless.length).toBeLessThanOrEqual(0.02);
  });
});
