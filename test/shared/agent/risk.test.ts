import { expect, test } from 'vitest';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import { assessRisk } from '../../../shared/agent/policy/risk/risk';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { semanticOf } from '../../../shared/semantic/semantic';
import { readFileSync } from 'node:fs';
import { corpusPath, hasCorpus } from '../../support/corpus';
import { box, button, captureOf, dumpOfWindows, node, text } from '../capture/build';

const PLACE = [100, 1200, 500, 1300] as const;
const riskOf = (step: PhoneStep, capture: Capture) =>
  assessRisk(step, resolveStep(step, capture, [[300, 1250]]), capture)?.kind;
const tapFirst: PhoneStep = { type: 'tap', target: { id: 'button_1' } };

test.each([
  ...[
    'Pay ₹58',
    'Place order',
    'DELETE',
    'Send',
    'Call',
    'Post',
    'Install',
    'Allow',
    'Cancel subscription',
    '立即支付',
    'Payer',
    'Ｐａｙ',
  ].map((label) => [label, 'risky']),
  ...['Bayar', 'Zapłać', 'Оплатить', 'भुगतान करें', '注文を確定する', '$4.99', '🗑'].map((label) => [
    label,
    expect.stringMatching(/unknown|risky/),
  ]),
  ...['Settings', 'Add', 'Network & internet', 'Wi‑Fi', 'Calls & SMS', 'Amul Milk, 500 ml', 'Cancel', '显示设置'].map(
    (label) => [label, undefined],
  ),
])('a button labelled %s is %s', (label, kind) => {
  expect(riskOf(tapFirst, captureOf(button(label, PLACE)))).toEqual(kind);
});

test('a resource id gives away what a mild label hides', () => {
  expect(riskOf(tapFirst, captureOf(button('Do it', PLACE, { 'resource-id': 'com.shop:id/btnPayNow' })))).toBe('risky');
});

test.each([
  ['Delete this note?', 'OK', 'risky'],
  ['Delete this note?', 'Cancel', undefined],
  ['Cancel your booking?', 'Cancel', 'unknown'],
  ['Hapus catatan ini?', 'OK', 'risky'],
  ['Usunąć tę notatkę?', 'OK', 'unknown'],
  ['The battery is low', 'OK', undefined],
])('in the dialog "%s", %s is %s', (question, answer, kind) => {
  const dialog = parseCapture(
    dumpOfWindows(box([60, 900, 1020, 1400], text(question, [100, 950, 980, 1100]), button(answer, PLACE))),
  );
  expect(riskOf(tapFirst, dialog)).toBe(kind);
});

test('a place is hit-tested, however the step describes it', () => {
  const cart = captureOf(button('Pay', PLACE));
  expect(riskOf({ type: 'tap_at', x: 300, y: 1250 }, cart)).toBe('risky');
  expect(riskOf({ type: 'visual_tap', target: 'the harmless help icon' }, cart)).toBe('risky');
  expect(riskOf({ type: 'tap_at', x: 900, y: 300 }, cart)).toBe('unknown');
});

test.each([
  ['Search', undefined],
  ['Message', 'unknown'],
])('Enter in a %s field is %s', (hint, kind) => {
  const capture = captureOf(node('EditText', PLACE, { hint, text: 'milk', focused: true, clickable: true }));
  expect(riskOf({ type: 'key', key: 'enter' }, capture)).toBe(kind);
  expect(riskOf({ type: 'type', target: { id: 'input_1' }, text: 'hi\n' }, capture)).toBe('unknown');
});

test.each([
  ['tel:5550100', 'risky'],
  ['SMSTO:5550100', 'risky'],
  ['https://shop.example/checkout', 'risky'],
  ['bank://x', 'unknown'],
  ['https://example.org/alumni', undefined],
])('the link %s is %s', (url, kind) => {
  expect(riskOf({ type: 'open_link', url }, captureOf(text('Home', PLACE)))).toBe(kind);
});

test.skipIf(!hasCorpus).each([
  ['screens/permission-record-audio.xml', /^While using|^Only this/, true],
  ['screens/permission-notifications.xml', /^Allow$/, true],
  ['screens/mediaphone-delete-dialog.xml', /^delete/i, true],
  ['screens/mediaphone-delete-dialog.xml', /^cancel/i, false],
  ['sequences/settings-airplane-mode/02.xml', /^Network/, false],
  ['sequences/settings-airplane-mode/03.xml', /^Airplane/, false],
])('on the real screen %s, %s is held: %s', (file, label, isHeld) => {
  const capture = parseCapture(readFileSync(corpusPath(file)));
  const controls = semanticOf(capture).nodes.filter((it) => it.actions.includes('tap') && label.test(it.label));
  expect(new Set(controls.map(({ id }) => riskOf({ type: 'tap', target: { id } }, capture) !== undefined))).toEqual(
    new Set([isHeld]),
  );
});
