import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Check } from '../../../shared/agent/verify/checks';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import { verifyStep } from '../../../shared/agent/verify/verify';
import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { semanticOf } from '../../../shared/semantic/semantic';
import { hasCorpus, referencePath } from '../../support/corpus';
import { type Attributes, captureOf, list, node, text } from '../capture/build';

async function judge(step: PhoneStep, before: Capture, after: Capture, checks: Check[] = []) {
  const proposal = { ...resolveStep(step, before), ticket: '', display: before.size };
  const how = { before: { capture: before }, after: { capture: after }, chosenOn: semanticOf(before) };
  return (await verifyStep(proposal, checks, how as never, new AbortController().signal)).verdict.kind;
}

const type = (words: string, append = false): PhoneStep => ({
  type: 'type',
  target: { id: 'input_1' },
  text: words,
  append,
});
const field = (value: string, more: Attributes = {}) =>
  node('EditText', [40, 2000, 1040, 2140], { text: value, 'resource-id': 'a:id/entry', ...more });
const form = (value: string, more?: Attributes) => captureOf(field(value, more));

describe('typing', () => {
  test.skipIf(!hasCorpus).each([
    ['formatted-field', '5550100199', 'verified'],
    ['hint-after-clear', '', 'uncertain'],
  ])('the case %s', async (name, typed, kind) => {
    const load = (ending: string) => parseCapture(readFileSync(referencePath(`cases/${name}${ending}`), 'utf8'));
    expect(await judge(type(typed), load('.xml'), load('.after.xml'))).toBe(kind);
  });

  test.each([
    ['4242424242424242', '4242-4242-4242-4242', 'verified'],
    ['1226', '12/26', 'verified'],
    ['01022026', '01.02.2026', 'verified'],
    ['555-010-0199', '(555) 010 0199', 'verified'],
    ['5550100199', '+1 (555) 010-0199', 'verified'],
    ['555', '(555) ___-____', 'verified'],
    ['12345678901', '123.456.789-01', 'verified'],
    ['1250', '$1,250.00', 'verified'],
    ['1250.5', '1.250,50 €', 'verified'],
    ['ab12cd34', 'AB12-CD34', 'verified'],
    ['123456789', '•••-••-6789', 'uncertain'],
    ['123456789', '•••-••-6780', 'failed'],
    ['5550100199', '(555) 010-019', 'failed'],
    ['5550100199', '(555) 010-0198', 'failed'],
    ['5550100199', '(555) 501-00199', 'failed'],
    ['1250', '$12.50', 'failed'],
    ['12.50', '1250', 'failed'],
    ['1.250', '1250', 'failed'],
    ['100', '1.00', 'failed'],
    ['-5', '5', 'failed'],
    ['sam1@example.com', 'sam1@examplecom', 'failed'],
    ['sam.lee1', 'samlee1', 'failed'],
    ['well', "we'll", 'failed'],
    ['hello', '', 'failed'],
  ])('%s, shown as "%s", is %s', async (typed, shown, kind) => {
    expect(await judge(type(typed), form(''), form(shown))).toBe(kind);
  });

  test('a code goes into a row of boxes', async () => {
    const place = (at: number) => [40 + 200 * at, 600, 200 + 200 * at, 760] as const;
    const boxes = (...values: string[]) =>
      captureOf(...values.map((it, at) => node('EditText', place(at), { text: it })));
    const empty = boxes('', '', '', '');
    expect(await judge(type('4821'), empty, boxes('4', '8', '2', '1'))).toBe('verified');
    const asModelsDo = [{ control: 'input_1', value: '4821' }];
    expect(await judge(type('4821'), empty, boxes('4', '8', '2', '1'), asModelsDo)).toBe('verified');
    expect(await judge(type('11112222'), boxes('', ''), boxes('1111', '2222'))).toBe('verified');
    expect(await judge(type('4821'), empty, boxes('4', '', '', ''))).toBe('failed');
    expect(await judge(type('4821'), empty, boxes('4', '2', '8', '1'))).toBe('failed');

    const drawn = (code: string) =>
      captureOf(
        node('EditText', [40, 600, 800, 760], { 'resource-id': 'a:id/code' }),
        ...[...code].map((digit, at) => text(digit, place(at))),
      );
    expect(await judge(type('4821'), drawn(''), drawn('4821'))).toBe('verified');
    expect(await judge(type('4821'), drawn(''), drawn('482'))).toBe('failed');
  });

  test.each([
    ['Your city', {}, 'uncertain'],
    ['Your city', { hint: 'Your city' }, 'verified'],
    ['(___) ___', {}, 'verified'],
    ['Your city', { hint: '' }, 'failed'],
    ['Lisbon', {}, 'failed'],
    ['Lis', {}, 'failed'],
  ])('a cleared field that shows "%s" %o is %s', async (shown, more, kind) => {
    expect(await judge(type(''), form('Lisbon', more), form(shown, more))).toBe(kind);
  });

  test('appending that loses the old text fails, unless that may have been a hint', async () => {
    expect(await judge(type('on', true), form('Lisb', { hint: 'City' }), form('on', { hint: 'City' }))).toBe('failed');
    expect(await judge(type('Oslo', true), form('Your city'), form('Oslo'))).toBe('uncertain');
  });

  const chat = (value: string, ...messages: string[]) =>
    captureOf(...messages.map((it, at) => text(it, [40, 200 + 150 * at, 800, 300 + 150 * at])), field(value));

  test.each(['', 'Write here'])('a message is sent from a field that shows "%s" when empty', async (empty) => {
    const send = (after: Capture) => judge(type('On my way\n'), chat(empty, 'On my way'), after);
    expect(await send(chat(empty, 'On my way', 'On my way'))).toBe('verified');
    expect(await send(chat(empty, 'On my way', 'Sending'))).toBe('uncertain');
    expect(await send(chat(empty, 'On my way'))).toBe('failed');
    expect(await send(chat('On my', 'On my way'))).toBe('failed');
    expect(await judge(type('On my way'), chat(empty), chat(empty, 'On my way'))).toBe('failed');
  });

  test('a message appears when it leaves its field', async () => {
    const enter = (after: Capture) =>
      judge({ type: 'key', key: 'enter' }, chat('Hello'), after, [{ appears: 'Hello' }]);
    expect(await enter(chat('', 'Hello'))).toBe('verified');
    expect(await enter(chat('Hello'))).toBe('uncertain');
  });
});

describe('a scroll', () => {
  const NAMES = ['Ada', 'Ben', 'Cy', 'Di'];
  const page = (status: string, names = NAMES, dy = 0) =>
    captureOf(
      text(status, [40, 100, 1040, 180]),
      list(
        [0, 200, 1080, 2400],
        ...names.map((name, at) => text(name, [40, 500 + 300 * at + dy, 1040, 600 + 300 * at + dy])),
      ),
    );
  const scroll = (before: Capture, after: Capture) => judge({ type: 'scroll', direction: 'down' }, before, after);

  test('is verified by rows that moved, or by another page of them', async () => {
    expect(await scroll(page('Live'), page('Live', NAMES, -200))).toBe('verified');
    expect(await scroll(page('Live'), page('Live', ['Ed', 'Flo', 'Gus', 'Hal']))).toBe('verified');
    expect(await scroll(page('Live', ['Row 1', 'Row 2']), page('Live', ['Row 3', 'Row 4']))).toBe('verified');
  });

  test('is not verified by something else that changes', async () => {
    expect(await scroll(page('12 viewers'), page('13 viewers'))).toBe('failed');
    expect(await scroll(page('Sale'), page('New in'))).toBe('failed');
    expect(await scroll(page('Live', [...NAMES, '41%']), page('Live', [...NAMES, '47%']))).toBe('failed');
    expect(await scroll(page('Live', [...NAMES, 'Sale']), page('Live', [...NAMES, 'New in']))).toBe('uncertain');
    expect(await scroll(page('Live'), page('Live', NAMES, 80))).toBe('failed');
  });
});
