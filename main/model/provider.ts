import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, type LanguageModel, Output, RetryError } from 'ai';
import type { Usage } from '../../shared/agent/ports';
import { TapscopeError } from '../../shared/errors';
import type { ModelSettings } from '../../shared/settings';
import { describeFailure } from './failures';
import { keyedFetch } from './keyed-fetch';

export interface Ask {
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

/** Further tries after 429 and 5xx. The SDK waits as long as Retry-After says. */
const RETRIES = 2;

/** Servers that refused a schema. They get the format from the prompt alone from then on. */
const schemaless = new Set<string>();

// Its warnings go to stdout, which belongs to results.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

export async function askModel(
  model: ModelSettings,
  key: string | undefined,
  ask: Ask,
  signal: AbortSignal,
): Promise<Answer> {
  const identity = `${model.baseUrl} ${model.name}`;
  const timeout = AbortSignal.timeout(model.timeoutSeconds * 1000);
  const either = AbortSignal.any([signal, timeout]);
  const plain = { ...ask, schema: undefined };
  try {
    if (!ask.schema || schemaless.has(identity)) return await generate(model, key, plain, either);
    return await generate(model, key, ask, either).catch(async (error: unknown) => {
      const isRefusal = APICallError.isInstance(error) && [400, 415, 422].includes(error.statusCode ?? 0);
      if (!isRefusal || isOverflow(error)) throw error;
      const answer = await generate(model, key, plain, either);
      schemaless.add(identity);
      return answer;
    });
  } catch (thrown) {
    signal.throwIfAborted();
    const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
    const status = APICallError.isInstance(error) ? error.statusCode : undefined;
    const failure = describeFailure(model.baseUrl, key, {
      error,
      status,
      timedOutAfter: timeout.aborted ? model.timeoutSeconds : undefined,
    });
    if (!isOverflow(error)) throw failure;
    throw new TapscopeError('model-context', `The prompt is too long for the model's context. ${failure.message}`);
  }
}

/** No status or code says this across providers, so it goes by their words. */
function isOverflow(error: unknown): boolean {
  if (!APICallError.isInstance(error) || ![400, 413, 422].includes(error.statusCode ?? 0)) return false;
  const words = /context.(size|length|window)|(prompt|input) is too long|input token count|request.too.large/i;
  return error.statusCode === 413 || words.test(`${error.message} ${error.responseBody}`);
}

async function generate(model: ModelSettings, key: string | undefined, ask: Ask, signal: AbortSignal): Promise<Answer> {
  const images = ask.jpegs.map((data) => ({ type: 'file' as const, mediaType: 'image/jpeg', data }));
  const { text, finishReason, usage } = await generateText({
    model: languageModel(model, key),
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
    maxRetries: RETRIES,
    abortSignal: signal,
  });
  const { inputTokens, outputTokens } = usage;
  const isReported = inputTokens !== undefined || outputTokens !== undefined;
  return {
    text,
    cutOff: finishReason === 'length',
    usage: isReported ? { inputTokens: inputTokens ?? 0, outputTokens: outputTokens ?? 0 } : undefined,
  };
}

function languageModel(model: ModelSettings, key: string | undefined): LanguageModel {
  const { provider, baseUrl: baseURL, name, timeoutSeconds } = model;
  const fetch = keyedFetch(timeoutSeconds);
  // Given no key, these two would read the environment themselves, and send that key to any URL.
  const apiKey = key ?? 'none';
  if (provider === 'anthropic') return createAnthropic({ baseURL, apiKey, fetch })(name);
  if (provider === 'google') return createGoogleGenerativeAI({ baseURL, apiKey, fetch })(name);
  return createOpenAICompatible({ name: 'endpoint', baseURL, apiKey: key, fetch, supportsStructuredOutputs: true })(
    name,
  );
}
