import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseReply, replyJsonSchema } from '../../../shared/agent/prompt/reply';
import { TapscopeError } from '../../../shared/errors';

const BACK = '{"step": {"type": "key", "key": "back"}}';
const HOME = '{"step": {"type": "key", "key": "home"}}';

test.each([
  ['bare', BACK],
  ['in a code fence', `\`\`\`json\n${BACK}\n\`\`\``],
  ['after reasoning with braces', `The set {a, b} and {"x" is odd. So:\n${BACK}\nDone.`],
  ['after a draft in a think block', `<think>Perhaps ${HOME}</think>\n${BACK}`],
  ['with nulls for what is optional', '{"reason": null, "step": {"type": "key", "key": "back"}, "expect": null}'],
  ['with braces in its strings', '{"reason": "a } and a \\" {", "step": {"type": "key", "key": "back"}}'],
])('a reply is read %s', (_, reply) => {
  expect(parseReply(reply).step).toEqual({ type: 'key', key: 'back' });
});

test('the replies of the contract are read as written', () => {
  const replies = [
    {
      reason: 'Alumni is probably in the drawer',
      step: { type: 'tap', target: { id: 'button_1', label: 'Menu' } },
      expect: [{ appears: 'Alumni' }],
    },
    { step: { type: 'visual_tap', target: 'the recenter icon at the lower right', action: 'tap' } },
    { step: { type: 'done', summary: 'Airplane mode is on', evidence: [{ appears: 'Airplane mode is on' }] } },
  ];
  expect(replies.map((reply) => parseReply(JSON.stringify(reply)))).toEqual(replies);
});

test('a bare id and a lone check are understood', () => {
  expect(parseReply('{"step": {"type": "tap", "target": "button_2", "expect": {"gone": "Menu"}}}')).toEqual({
    step: { type: 'tap', target: { id: 'button_2' } },
    expect: [{ gone: 'Menu' }],
  });
});

test.each([
  ['', 'no whole JSON object'],
  [`<think>I could ${HOME}`, 'no whole JSON object'],
  ['{"reason": "x", "step": {"type": "tap"', 'no whole JSON object'],
  ['{"step": {"type": "tap"}}', 'step.target'],
  ['{"step": {"type": "done", "evidence": [{"trust": "me"}]}}', 'step.evidence.0: not one of the listed checks'],
])('%j is refused with the cause', (reply, cause) => {
  expect(() => parseReply(reply)).toThrow(cause);
});

test('no text makes the parser throw anything but its own error', () => {
  const text = fc.oneof(
    fc.json(),
    fc.string(),
    fc.json().map((value) => `{"step": ${value}}`),
  );
  fc.assert(
    fc.property(text, (reply) => void expect(() => parseReply(reply)).toThrow(TapscopeError)),
    { seed: 7, numRuns: 300 },
  );
});

test('the schema for providers keeps to what they all accept, and offers no taps by place', () => {
  const schema = JSON.stringify(replyJsonSchema());
  expect(schema).toContain('"required":["reason","step"]');
  expect(schema).not.toMatch(/oneOf|\$ref|maxLength|tap_at/);
});
