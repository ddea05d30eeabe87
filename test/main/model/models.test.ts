import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { Keys } from '../../../main/model/keys';
import { completion, startJsonServer } from '../../support/model-server';
import { scratchDir } from '../../support/scratch';
import { KEY, modelsOn, PROMPT, refuse, signal, STEP } from './models-on';

const display = { width: 1080, height: 2400 };
const picture = { png: createCanvas(display.width, display.height).toBuffer('image/png'), display };

describe('each provider gets its own protocol, and its tokens are reported', () => {
  const decided = { reply: STEP, cutOff: false, usage: { inputTokens: 100, outputTokens: 10 } };

  test('OpenAI-compatible', async () => {
    const { models, requests } = await modelsOn(() => completion(STEP));
    expect(await models.decide(PROMPT, signal)).toEqual(decided);
    expect(requests).toMatchObject([
      {
        path: '/v1/chat/completions',
        headers: { authorization: `Bearer ${KEY}` },
        body: { model: 'some-model', response_format: { type: 'json_schema' } },
      },
    ]);
  });

  test('Anthropic, with the fixed part marked for its cache', async () => {
    const { models, requests } = await modelsOn(
      ({ body }) => ({
        type: 'message',
        content: [
          body.tools
            ? { type: 'tool_use', id: 'call', name: body.tools[0].name, input: JSON.parse(STEP) }
            : { type: 'text', text: STEP },
        ],
        stop_reason: body.tools ? 'tool_use' : 'end_turn',
        usage: { input_tokens: 100, output_tokens: 10 },
      }),
      { provider: 'anthropic' },
    );
    expect(await models.decide(PROMPT, signal)).toEqual(decided);
    expect(requests).toMatchObject([
      {
        path: '/v1/messages',
        headers: { 'x-api-key': KEY },
        body: { system: [{ text: 'The fixed part', cache_control: { type: 'ephemeral' } }] },
      },
    ]);
  });

  test('Google', async () => {
    const { models, requests } = await modelsOn(
      () => ({
        candidates: [{ content: { role: 'model', parts: [{ text: STEP }] }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
      }),
      { provider: 'google' },
    );
    expect(await models.decide(PROMPT, signal)).toEqual(decided);
    expect(requests).toMatchObject([
      {
        path: '/v1/models/some-model:generateContent',
        headers: { 'x-goog-api-key': KEY },
        body: { generationConfig: { responseMimeType: 'application/json' } },
      },
    ]);
  });
});

test('a refused key is named as the cause, and never echoed', async () => {
  const { models, requests } = await modelsOn((_, response) => refuse(response, 401, `Incorrect key: ${KEY}`));
  const error = await models.decide(PROMPT, signal).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'model-key', message: expect.stringContaining('Incorrect key: [key]') });
  expect(requests).toHaveLength(1);
});

test('429 is tried again as Retry-After says, and given up in the end', async () => {
  let refusals = 1;
  const { models, requests } = await modelsOn((_, response) =>
    refusals-- > 0 ? refuse(response, 429, 'Slow down', { 'retry-after': '0.05' }) : completion(STEP),
  );
  expect((await models.decide(PROMPT, signal)).reply).toBe(STEP);
  refusals = Infinity;
  await expect(models.decide(PROMPT, signal)).rejects.toMatchObject({ code: 'model-busy' });
  expect(requests).toHaveLength(2 + 3);
});

test('a server that refuses the schema is asked without it from then on', async () => {
  const { models, requests } = await modelsOn(({ body }, response) =>
    body.response_format ? refuse(response, 400, 'Unknown field') : completion(STEP),
  );
  await models.decide(PROMPT, signal);
  await models.decide(PROMPT, signal);
  expect(requests.map(({ body }) => 'response_format' in body)).toEqual([true, false, false]);
});

test('a timeout, a cut-off reply and a server of another kind are told apart', async () => {
  const silent = await modelsOn(() => new Promise(() => {}), { timeoutSeconds: 1 });
  await expect(silent.models.decide(PROMPT, signal)).rejects.toMatchObject({ code: 'model-timeout' });
  const brief = await modelsOn(() => completion('{"step":', 'length'));
  expect(await brief.models.decide(PROMPT, signal)).toMatchObject({ cutOff: true });
  const page = await modelsOn((_, response) => void response.end('<html>Welcome</html>'));
  await expect(page.models.decide(PROMPT, signal)).rejects.toThrow('did not answer as a model server does');
});

test('Test asks for a real step, and the list reads both shapes of answer', async () => {
  const good = await modelsOn(({ body }) => (body ? completion(STEP) : { data: [{ id: 'b' }, { id: 'a' }] }));
  expect(await good.models.test(good.model, signal)).toMatch(/well-formed key step/);
  expect(await good.models.list(good.model, signal)).toEqual(['a', 'b']);
  const chatty = await modelsOn(({ body }) => (body ? completion('Hello!') : { models: [{ name: 'models/c' }] }));
  await expect(chatty.models.test(chatty.model, signal)).rejects.toThrow(/not with a step, .* It said: Hello!$/);
  expect(await chatty.models.list(chatty.model, signal)).toEqual(['c']);
});

test("the vision model's points come back in display pixels, whatever size it was shown", async () => {
  const { models, requests } = await modelsOn(() => completion('{"points":[{"x":500,"y":250}]}'), { seesImages: true });
  expect((await models.locate(picture, 'the icon', signal)).points).toEqual([[540, 600]]);
  const shown = await loadImage(requests[0]!.body.messages[1].content[1].image_url.url);
  expect(shown.height).toBeLessThan(display.height);
});

test("Moondream gets none of the model's key, and its error in a 200 is an error", async () => {
  const { models, grounding, requests } = await modelsOn(() => ({ error: 'Model not loaded' }));
  grounding.by = 'moondream';
  await expect(models.locate(picture, 'the icon', signal)).rejects.toThrow('Model not loaded');
  expect(JSON.stringify(requests[0]!.headers)).not.toContain(KEY);
});

test("a provider's own variable is offered to that provider alone", async () => {
  const keys = new Keys({ TAPSCOPE_HOME: scratchDir(), OPENAI_API_KEY: KEY });
  expect((await keys.find('https://api.openai.com/v1')).key).toBe(KEY);
  expect((await keys.find('https://api.openai.com.example/v1')).key).toBeUndefined();
});

test('a redirect is followed on the same server, and the key goes to no other', async () => {
  const other = await startJsonServer(() => ({}));
  const away = await modelsOn((_, response) => refuse(response, 307, '', { location: other.url }), {
    provider: 'anthropic',
  });
  const says = `redirects to ${new URL(other.url).origin}`;
  await expect(away.models.decide(PROMPT, signal)).rejects.toThrow(says);
  await expect(away.models.list(away.model, signal)).rejects.toThrow(says);
  expect(other.requests).toEqual([]);

  const moved = await modelsOn(({ path }, response) =>
    path === '/v2' ? completion(STEP) : refuse(response, 308, '', { location: '/v2' }),
  );
  expect((await moved.models.decide(PROMPT, signal)).reply).toBe(STEP);
});

test("a failure's advice works: Settings limits every wait, and no variable is named that is not read", async () => {
  const silent = await modelsOn(() => new Promise(() => {}), { timeoutSeconds: 0.2 });
  silent.grounding.by = 'moondream';
  await expect(silent.models.list(silent.model, signal)).rejects.toThrow('no answer in 0.2 s');
  await expect(silent.models.locate(picture, 'the icon', signal)).rejects.toThrow('no answer in 0.2 s');
  const locked = await modelsOn((_, response) => refuse(response, 401, 'No key'));
  locked.grounding.by = 'moondream';
  await expect(locked.models.locate(picture, 'the icon', signal)).rejects.toThrow(/Enter one in Settings\.$/);
});
