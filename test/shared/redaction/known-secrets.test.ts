import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KnownSecrets } from '../../../shared/redaction/known-secrets';
import { SecretMatcher } from '../../../shared/redaction/matcher';
import { Secrets } from '../../../shared/redaction/secrets';
import { semanticOf } from '../../../shared/semantic/semantic';
import { SEEDED } from '../capture/arbitrary';
import { button, captureOf, node, text } from '../capture/build';

const at = (top, left = 40, right = 1040) => [left, top, right, top + 150] as const;
const field = (content, bounds = at(400), more = {}) =>
  node('EditText', bounds, { text: content, hint: '', clickable: true, ...more });
const inRow = (make, pieces) =>
  [...pieces].map((piece, index) => make(piece, at(400, 40 + index * 160, 180 + index * 160)));

/** Types a secret into the last field of `before`, and gives a way to read the texts of later screens. */
function typed(secret, ...before) {
  const known = new KnownSecrets();
  const secrets = new Secrets(known);
  const capture = captureOf(...before);
  const target = semanticOf(capture).nodes.findLast(({ role }) => role === 'input');
  secrets.noteSending(capture, target, secrets.add(secret, capture));
  const read = (...nodes) => {
    known.noteCapture(captureOf(...nodes));
    return known.scrubCapture(captureOf(...nodes)).nodes.flatMap((raw) => raw.text || []);
  };
  return { known, read };
}

describe('the field that a secret was typed into', () => {
  test.each([
    ['210', '210', '{{secret_1}}'],
    ['1225', '12/25', '{{secret_1}}'],
    ['210', '21', '{{secret}}'],
    ['ab-12-cd-34', '1234', '{{secret}}'],
    ['4111222233334444', '•••• 4444', '{{secret}}'],
    ['1/2/25', '01/02/2025', '{{secret}}'],
    ['4829', '٤٨٢٩', '{{secret}}'],
    ['210', 'My code: 210', 'My code: {{secret_1}}'],
    ['!?', '!?', '{{secret_1}}'],
  ])('hides %j shown as %j, also once the keyboard has moved it', (secret, shown, left) => {
    const { read } = typed(secret, field(''));
    expect([read(field(shown)), read(field(shown, at(100)))]).toEqual([[left], [left]]);
  });

  test('loses the text in its description and its children too', () => {
    const { known } = typed('q7z', field(''));
    const echoing = node('EditText', at(400), { text: 'q7z', 'content-desc': 'Word, q 7 z' }, text('q7z', at(400)));
    expect(JSON.stringify(known.scrubCapture(captureOf(echoing)))).not.toMatch(/q ?7 ?z/);
  });

  test('is told from a field like it, and shows other text that it later holds', () => {
    const { read } = typed('210', field('21', at(100)), field(''));
    expect(read(field('21', at(100)), field('210'))).toEqual(['21', '{{secret_1}}']);
    expect(read(field('21', at(100)), field('Ann'))).toEqual(['21', 'Ann']);
  });

  test("shows an older dump's hint again when it is emptied", () => {
    const empty = node('EditText', at(400), { text: 'Your code' });
    expect(typed('yourcode77', empty).read(empty)).toEqual(['Your code']);
  });
});

describe('a row of boxes', () => {
  test.each([
    ['one digit a field', '4829', inRow(field, '4829'), ['{{secret_1}}', '•', '•', '•']],
    ['four digits a field', '411122223333', inRow(field, ['4111', '2222', '3333']), ['{{secret_1}}', '•', '•']],
    ['a repeated digit', '7007', inRow(field, '7007'), ['{{secret_1}}', '•', '•', '•']],
    ['digits drawn over one field', '4829', [field(''), ...inRow(text, '4829')], ['{{secret_1}}', '•', '•', '•']],
    ['a code that is half there', '4829', [field(''), ...inRow(text, '48')], ['{{secret}}', '•']],
    ['a long code with no field', '482913', inRow(text, '482913'), ['{{secret_1}}', '•', '•', '•', '•', '•']],
  ])('hides %s', (_name, secret, row, left) => {
    expect(typed(secret, field('')).read(...row)).toEqual(left);
  });

  test("is not a calendar's week", () => {
    const week = [...'123456'].map((day, index) => text(day, at(900, index * 150, index * 150 + 140)));
    expect(typed('123456', field('')).read(...week)).toEqual([...'123456']);
  });

  test.each(['123', '1234', '123456'])('is not a keypad, with the PIN %s', (pin) => {
    const keys = [...'123456789'].map((key, index) =>
      button(key, at(900 + Math.floor(index / 3) * 200, (index % 3) * 300, (index % 3) * 300 + 280)),
    );
    expect(typed(pin, field('')).read(field(pin), ...keys)).toEqual(['{{secret_1}}', ...'123456789']);
  });
});

test('a short secret shows elsewhere, except after its name', () => {
  const { read } = typed('210', field(''));
  expect(read(text('210 reviews', at(0)), text('CVV: 210', at(200)))).toEqual(['210 reviews', 'CVV: {{secret_1}}']);
});

test("a secret that is one of the app's own words is hidden in its field alone", () => {
  const form = (content) => [button('Forgot password?', at(100)), field(content, at(400), { hint: 'Password' })];
  const { known, read } = typed('password', ...form(''));
  expect(read(...form('password'))).toEqual(['Forgot password?', '{{secret_1}}']);
  expect(semanticOf(known.scrubCapture(captureOf(...form('password')))).text).toContain('"Password" = "{{secret_1}}"');
});

test("a later run numbers its secrets from 1, and an earlier run's gives up its number", () => {
  const known = new KnownSecrets();
  new Secrets(known).add('first-one');
  const later = new Secrets(known);
  expect(later.add('second-one')).toBe('{{secret_1}}');
  expect(later.scrub('first-one second-one')).toBe('{{secret}} {{secret_1}}');
  expect(later.fill('{{secret_1}}')).toBe('second-one');
});

test('with no tree, a later run gets a screenshot only of an app that was given no secret', () => {
  const later = new Secrets(typed('hunter22', field('')).known);
  const pictureIn = (packageName) =>
    later.scrubCapture({ ...captureOf(), nodes: [], facts: { packageName }, screenshot: Uint8Array.of(1) }).screenshot;
  expect(['com.example.shop', undefined, 'com.example.video'].map(pictureIn)).toEqual([
    undefined,
    undefined,
    Uint8Array.of(1),
  ]);
});

test('any secret, of any length and script, is masked whole', () => {
  const holds = (secret) => {
    fc.pre(secret.trim() !== '');
    expect(new SecretMatcher().add(secret).scrub(secret).trim()).toBe('{{secret}}');
  };
  const secrets = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  fc.assert(fc.property(secrets, holds), { ...SEEDED, numRuns: 60, examples: [['ab1-'.repeat(1000)], ['\ud83d']] });
});
