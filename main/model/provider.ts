import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, type LanguageModel, Output } from 'ai';
import type { Usage } from '../../shared/model/messages';
import type { ModelSettings } from '../../shared/settings';
import { jsonOrNothing } from '../../shared/text/json';
import { refuseCutPrompt } from './cut-prompt';
import { describeFailure } from './failures';
import { keyedFetch } from './keyed-fetch';
import { withRetries } from './retries';
import { ServerError, serverErrorIn } from './server-error';

export interface ModelPrompt {
  system: string;
  text: string;
  jpegs: Uint8Array[];
  /** Sent to providers that can hold their output to it. */
  schema?: Record<string, unknown>;
}

export interface Answer {
  text: string;
  cutOff: boolean;
  usage?: Usage;
}

interface ModelRequest extends ModelPrompt {
  /** Set only after a 402. Any fixed limit is too small for some reasoning model, and OpenAI's refuse `max_tokens`. */
  maxOutputTokens?: number;
}

/** Output limits for an account with little credit. A step does not fit in less than the least. */
const LIMITED_TOKENS = { least: 256, unstated: 4096, most: 16_384 };

/** Servers that refused a schema. They get the format from the prompt alone from then on. */
const schemaless = new Set<string>();

// Its warnings go to stdout, which belongs to results.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

export async function askModel(
  model: ModelSettings,
  key: string | undefined,
  ask: ModelPrompt,
  signal: AbortSignal,
): Promise<Answer> {
  const identity = `${model.baseUrl} ${model.name}`;
  const timeout = AbortSignal.timeout(model.timeoutSeconds * 1000);
  const either = AbortSignal.any([signal, timeout]);
  const deadlineMs = performance.now() + model.timeoutSeconds * 1000;
  let request: ModelRequest = schemaless.has(identity) ? { ...ask, schema: undefined } : ask;
  try {
    for (;;) {
      try {
        const answer = await withRetries(() => generate(model, key, request, either), deadlineMs, either);
        if (ask.schema && !request.schema) schemaless.add(identity);
        return answer;
      } catch (error) {
        const next = error instanceof ServerError && adapt(request, error);
        if (!next) throw error;
        request = next;
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    throw describeFailure(model.baseUrl, key, {
      error,
      wasAnswered: APICallError.isInstance(error) && error.statusCode !== undefined,
      timedOutAfter: timeout.aborted ? model.timeoutSeconds : undefined,
    });
  }
}

/** A request that the server may take in place of one that it refused. Each change is made once. */
function adapt(request: ModelRequest, { fault, status = 0, message }: ServerError): ModelRequest | undefined {
  if (fault === 'request' && [400, 415, 422].includes(status) && request.schema)
    return { ...request, schema: undefined };
  if (status !== 402 || request.maxOutputTokens) return undefined;
  // With no limit, OpenRouter wants credit for the longest reply that the model can give. Its figure varies by route.
  const affordable = /can only afford (\d+)/.exec(message)?.[1];
  const tokens = affordable ? Math.floor(Number(affordable) * 0.9) : LIMITED_TOKENS.unstated;
  if (tokens < LIMITED_TOKENS.least) return undefined;
  return { ...request, maxOutputTokens: Math.min(tokens, LIMITED_TOKENS.most) };
}

async function generate(
  model: ModelSettings,
  key: string | undefined,
  ask: ModelRequest,
  signal: AbortSignal,
): Promise<Answer> {
  const checkedFetch: typeof fetch = async (url, init) => {
    const response = await keyedFetch(url, init);
    const body = await response.text();
    const error = serverErrorIn(response, body);
    if (error) throw error;
    refuseCutPrompt(`${ask.system}\n${ask.text}`, jsonOrNothing(body));
    return new Response(body, { headers: [...response.headers] });
  };
  const images = ask.jpegs.map((data) => ({ type: 'file' as const, mediaType: 'image/jpeg', data }));
  const {
    text,
    reasoningText = '',
    finishReason,
    rawFinishReason,
    usage,
  } = await generateText({
    model: languageModel(model, key, checkedFetch),
    instructions: {
      role: 'system',
      content: ask.system,
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    },
    messages: [{ role: 'user', content: images.length > 0 ? [{ type: 'text', text: ask.text }, ...images] : ask.text }],
    // Asks for JSON and leaves it as text, since our parser forgives more than the SDK's.
    output: ask.schema && {
      ...Output.text(),
      responseFormat: Promise.resolve({ type: 'json', schema: ask.schema }),
    },
    // OpenAI's strict mode forbids optional fields.
    providerOptions: { endpoint: { strictJsonSchema: false } },
    temperature: model.temperature,
    maxOutputTokens: ask.maxOutputTokens,
    maxRetries: 0,
    abortSignal: signal,
  });
  const cutOff = finishReason === 'length';
  if (finishReason === 'content-filter') {
    const isStep = text.trimStart().startsWith('{');
    throw new ServerError('refusal', (!isStep && text.trim()) || (rawFinishReason ?? 'no reason given'));
  }
  if (cutOff && ask.maxOutputTokens) {
    throw new ServerError('credit', `the reply did not fit in the ${ask.maxOutputTokens} tokens that it pays for`);
  }
  // LM Studio holds a Qwen model's reasoning to the schema, and the answer ends up there. A draft amid prose is no answer.
  const endsInJson = !cutOff && /[}\]]\s*(```)?$/.test(reasoningText.trimEnd());
  const answer = !text.trim() && endsInJson ? reasoningText : text;
  if (!answer.trim() && ['error', 'other'].includes(finishReason)) {
    throw new ServerError('empty', rawFinishReason ?? 'no reason given');
  }
  const { inputTokens, outputTokens } = usage;
  const isReported = inputTokens !== undefined || outputTokens !== undefined;
  return {
    text: answer,
    cutOff,
    usage: isReported ? { inputTokens: inputTokens ?? 0, outputTokens: outputTokens ?? 0 } : undefined,
  };
}

function languageModel(model: ModelSettings, key: string | undefined, fetch: typeof globalThis.fetch): LanguageModel {
  const { provider, baseUrl: baseURL, name } = model;
  // Given no key, these two would read the environment themselves, and send that key to any URL.
  const apiKey = key ?? 'none';
  if (provider === 'anthropic') return createAnthropic({ baseURL, apiKey, fetch })(name);
  if (provider === 'google') return createGoogleGenerativeAI({ baseURL, apiKey, fetch })(name);
  return createOpenAICompatible({ name: 'endpoint', baseURL, apiKey: key, fetch, supportsStructuredOutputs: true })(
    name,
  );
}
