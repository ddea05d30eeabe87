import { describe, expect, test } from 'vitest';
import { Redactor } from '../../../main/recording/redactor';
import { LogFile } from '../../../main/storage/log-file';
import { Secrets } from '../../../shared/redaction/secrets';
import { withoutPasswords } from '../../../shared/redaction/without-passwords';
import { scratchDir } from '../../support/scratch';
import { captureOf, node } from '../capture/build';

const AT = [0, 100, 1080, 300] as const;
const screen = (attributes, ...more) => captureOf(node('TextView', AT, attributes), ...more);
const marked = (text) => text.replace(/\{\{secret(_\d+)?\}\}|•{8}|\[hidden\]/g, '#');

function redactorOf(secret) {
  const redactor = new Redactor({});
  redactor.learn(secret);
  return redactor;
}

/** Each gives what is left of a node with these attributes. */
const ON_SCREENS = {
  'a run': (secret, attributes) => {
    const secrets = new Secrets();
    secrets.add(secret);
    return secrets.scrubCapture(screen(attributes)).nodes[1];
  },
  'a saved capture': (secret, attributes) =>
    withoutPasswords(screen(attributes, node('EditText', AT, { password: true, hint: '', text: secret }))).nodes[1],
  'a recorded tree': (secret, attributes) => redactorOf(secret).judge(screen(attributes)).tree.nodes[1],
};

/** Each gives what is left of a text. */
const ON_TEXT = {
  ...Object.fromEntries(
    Object.entries(ON_SCREENS).map(([name, scrub]) => [name, (secret, text) => scrub(secret, { text }).text]),
  ),
  'a recorded turn': (secret, note) => redactorOf(secret).scrubTurn({ note, decideMs: 0 }).note,
  'the log': (secret, text) => {
    const log = new LogFile(scratchDir(), {});
    log.conceal(secret);
    log.write('test', text);
    return log.read().replace(/^\S+ test: |\n$/g, '');
  },
};

describe.each(Object.entries(ON_TEXT))('%s', (_name, scrub) => {
  test.each([
    ['hunter22', 'You typed hunter22.', 'You typed #.'],
    ['hunter22', 'HUNTER22 and Hunter22', '# and #'],
    ['hunter22', 'value=xhunter22x', 'value=x#x'],
    [' hunter22 ', '(hunter22)', '(#)'],
    ['a.b*c+(d$&', 'a.b*c+(d$& is not aXbbcc(d', '# is not aXbbcc(d'],
    ['Tr0ub"4\\dor', '{"text":"Tr0ub\\"4\\\\dor"}', '{"text":"#"}'],
    ['пароль77', 'ПАРОЛЬ77', '#'],
    ['secret', 'Type {{secret_2}}', 'Type #'],
    ['ab', 'About a cab', 'About a cab'],
    ['p@ss word1', 'login?pw=p%40ss%20word1&a=1', 'login?pw=#&a=1'],
    ['4111222233334444', 'Card 4111 2222 3333 4444.', 'Card #.'],
    ['4111 2222 3333 4444', '4111222233334444 or 4111\u20112222\u00a03333-4444', '# or #'],
    ['4111222233334444', 'Card 4111 2222 33…', 'Card #…'],
    ['5550100199', 'Call (555) 010-0199', 'Call (#'],
    ['482913', '验证码482913, or 4, 8, 2, 9, 1, 3', '验证码#, or #'],
    ['hunter2-kettle', 'You typed hunter2-ke, hunter', 'You typed #, hunter'],
    ['password123', 'Forgot password?', 'Forgot password?'],
    ['test', 'tester, latest, test@example.com and test.', 'tester, latest, test@example.com and #.'],
    ['sunshine', 'Sunshines, SUNSHINE', 'Sunshines, #'],
    ['210', '₹210, 210 €, 210.50, 1,210 and 2100', '₹210, 210 €, 210.50, 1,210 and 2100'],
    ['1299', 'Rs. 1299, $12.99, 1299 USD, 12:99 and PIN 1299', 'Rs. 1299, $12.99, 1299 USD, 12:99 and PIN #'],
    ['123456', '₹1,234.56 at 12:34:56', '₹1,234.56 at 12:34:56'],
  ])('with the secret %j, %j becomes %j', (secret, text, left) => {
    expect(marked(scrub(secret, text))).toBe(left);
  });
});

describe.each(Object.entries(ON_SCREENS))('%s', (_name, scrub) => {
  test.each(['text', 'content-desc', 'hint', 'error', 'extras', 'tooltip-text', 'state-description', 'any-other'])(
    'loses a secret in %s',
    (name) => {
      const left = scrub('hunter22', { [name]: 'is hunter22' });
      expect(marked(left.attributes[name])).toBe('is #');
      expect(JSON.stringify(left)).not.toContain('hunter22');
    },
  );

  test.each([
    ['1080', 'bounds', '[0,100][1080,300]'],
    ['login', 'resource-id', 'com.example:id/login'],
    ['true', 'enabled', 'true'],
  ])('keeps %j in %s', (secret, name, value) => {
    expect(scrub(secret, { [name]: value }).attributes[name]).toBe(value);
  });
});

test('a recorded turn loses a secret in any field, and keeps the names that it is read by', () => {
  const everywhere = (text) => ({
    code: text,
    hint: text,
    step: { type: 'tap', target: { id: text } },
    verdict: { checks: [{ check: { control: 'input_1', value: text } }] },
    media: { later: [text] },
  });
  expect(redactorOf('hunter22').scrubTurn(everywhere('hunter22'))).toEqual(everywhere('{{secret}}'));
  const named = { status: 'invalid', code: 'invalid-step', placeholder: '{{secret_1}}' };
  expect(redactorOf('invalid').scrubTurn(named)).toEqual(named);
});
