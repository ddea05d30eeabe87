import { encode } from 'gpt-tokenizer';
import { describe, expect, test } from 'vitest';
import { INSTRUCTIONS } from '../../../shared/agent/prompt/instructions';
import { parseReply } from '../../../shared/agent/prompt/reply';
import type { ModelSettings } from '../../../shared/settings';
import { completion } from '../../support/model-server';
import { modelsOn, PROMPT, refuse, signal, STEP } from './models-on';

const choice = (message: object, finish = 'stop') => ({ choices: [{ message, finish_reason: finish }] });

test('an answer is taken from the reasoning only when that is where it ended', async () => {
  const replyTo = async (...given: Parameters<typeof choice>) =>
    (await (await modelsOn(() => choice(...given))).models.decide(PROMPT, signal)).reply;
  expect(await replyTo({ content: '', reasoning_content: STEP })).toBe(STEP);
  expect(await replyTo({ content: null, reasoning: `${STEP}\n` })).toContain(STEP);
  expect(await replyTo({ content: 'Mine', reasoning_content: STEP })).toBe('Mine');
  expect(await replyTo({ content: '', reasoning_content: `Maybe ${STEP}, but no.` })).toBe('');
  expect(await replyTo({ content: '', reasoning_content: STEP }, 'length')).toBe('');
});

test('a step, its target or its checks may come as a string of JSON, and text to type stays text', () => {
  const step = { type: 'type', target: { id: 'input_1' }, text: '{"a":1}' };
  const checks = [{ appears: 'Saved' }];
  const read = (reply: object) => parseReply(JSON.stringify(reply));
  expect(read({ step: JSON.stringify({ ...step, append: null }), expect: JSON.stringify(checks) })).toEqual({
    step,
    expect: checks,
  });
  expect(read({ step: { ...step, target: JSON.stringify(step.target) } }).step).toEqual(step);
  expect(() => read({ step: '{"type":' })).toThrow('does not fit the format');
});

describe('a small balance', () => {
  const withCredit = (tokens: number, finish = 'stop') =>
    modelsOn(({ body }, response) =>
      body.max_tokens <= tokens
        ? completion(STEP, finish)
        : refuse(response, 402, `You requested up to 65536 tokens, but can only afford ${tokens}.`),
    );

  test('gets a limit that it pays for, and no limit is sent before that', async () => {
    const { models, requests } = await withCredit(3000);
    expect((await models.decide(PROMPT, signal)).reply).toBe(STEP);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 2700]);
  });

  test('is named when it pays for no step, or reasoning uses it up', async () => {
    for (const { models } of [await withCredit(40), await withCredit(600, 'length')])
      await expect(models.decide(PROMPT, signal)).rejects.toMatchObject({ code: 'model-credit' });
  });
});

test('a prompt that Ollama cut is refused, and one that it read whole is not', async () => {
  for (const label of ['Oat milk, one litre', '燕麦牛奶一升装，今日特价', 'Овсяное молоко']) {
    const text = Array.from({ length: 300 }, (_, at) => `  button_${at} "${label}"`).join('\n');
    const whole = encode(INSTRUCTIONS + text).length;
    const decide = async (tokens: number) => {
      const usage = { prompt_tokens: tokens, completion_tokens: 9 };
      const { models } = await modelsOn(() => ({ ...completion(STEP), system_fingerprint: 'fp_ollama', usage }));
      return models.decide({ system: INSTRUCTIONS, text, pictures: [] }, signal);
    };
    expect((await decide(whole)).reply).toBe(STEP);
    await expect(decide(Math.round(whole / 2))).rejects.toMatchObject({
      code: 'model-context',
      message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH='),
    });
  }
});

const OPENAI = 'openai-compatible';
const BAD_KEY = { error: { code: 400, message: 'Not valid', details: [{ reason: 'API_KEY_INVALID' }] } };
const claude = { type: 'message', content: [], stop_reason: 'refusal', usage: { input_tokens: 1, output_tokens: 0 } };

test.each<[ModelSettings['provider'], number, object, string, string, number]>([
  ['google', 400, BAD_KEY, 'model-key', 'refused the API key', 1],
  [OPENAI, 400, [BAD_KEY], 'model-key', 'refused the API key', 1],
  [OPENAI, 200, { error: { code: 401, message: 'No auth' } }, 'model-key', 'No auth', 1],
  [OPENAI, 200, { error: { code: 429, message: 'Upstream', metadata: { raw: 'Slow' } } }, 'model-busy', 'Slow', 3],
  [OPENAI, 200, { error: { message: 'Model crashed' } }, 'model-failed', 'reported an error (Model crashed)', 3],
  [OPENAI, 200, { choices: [{ error: { code: 502, message: 'Gone' } }] }, 'model-failed', 'at the server', 3],
  [OPENAI, 200, { error: 'Unexpected endpoint or method.' }, 'model-not-found', '/v1', 1],
  [OPENAI, 200, { choices: [] }, 'model-failed', 'no answer', 3],
  [OPENAI, 429, { error: { message: 'Spent', code: 'insufficient_quota' } }, 'model-credit', 'Add credit', 1],
  [OPENAI, 400, { error: { message: 'Over the context length' } }, 'model-context', 'too long', 1],
  [OPENAI, 200, choice({ content: null, refusal: 'I cannot help.' }), 'model-refused', 'I cannot help.', 1],
  [OPENAI, 200, choice({ content: '' }, 'content_filter'), 'model-refused', 'content_filter', 1],
  [OPENAI, 403, { error: { code: 403, message: 'Your input was flagged' } }, 'model-refused', 'flagged', 1],
  ['anthropic', 200, claude, 'model-refused', 'declined', 1],
  ['google', 200, { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }, 'model-refused', 'PROHIBITED', 1],
  ['google', 200, { candidates: [{ finishReason: 'SAFETY' }] }, 'model-refused', 'SAFETY', 1],
])('%s, %i, %j is %s', async (provider, status, body, code, says, tries) => {
  const { models, requests } = await modelsOn(
    (_, response) => void response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify(body)),
    { provider },
  );
  await expect(models.decide(PROMPT, signal)).rejects.toMatchObject({ code, message: expect.stringContaining(says) });
  expect(requests).toHaveLength(tries);
});

test("the list of models names Google's bad key too", async () => {
  const { models, model } = await modelsOn((_, response) => void response.writeHead(400).end(JSON.stringify(BAD_KEY)));
  await expect(models.list(model, signal)).rejects.toMatchObject({ code: 'model-key' });
});

test.each([
  [{ 'retry-after': '45' }, {}],
  [{}, { details: [{ retryDelay: '45s' }] }],
])('a wait that outlasts the time limit is told, and not begun: %j %j', async (headers, more) => {
  const body = JSON.stringify({ error: { message: 'Slow down', ...more } });
  const { models, requests } = await modelsOn((_, response) => void response.writeHead(429, headers).end(body), {
    timeoutSeconds: 30,
  });
  await expect(models.decide(PROMPT, signal)).rejects.toMatchObject({
    code: 'model-busy',
    message: expect.stringContaining('wait of 45 s'),
  });
  expect(requests).toHaveLength(1);
});

test('a reply past the limit is refused, and is not asked for again', async () => {
  const { models, model, requests } = await modelsOn((_, response) => void response.end(' '.repeat(9e6)));
  await expect(models.decide(PROMPT, signal)).rejects.toThrow('over the limit of 8 MB');
  await expect(models.list(model, signal)).rejects.toThrow('over the limit of 8 MB');
  expect(requests).toHaveLength(2);
});
