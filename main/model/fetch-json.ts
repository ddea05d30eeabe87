import type { z } from 'zod';
import type { KeyUse } from '../../shared/model/key-variables';
import { jsonOrNothing } from '../../shared/text/json';
import { describeFailure } from './failures';
import { keyedFetch } from './keyed-fetch';
import { serverErrorIn } from './server-error';

interface JsonRequest {
  url: string;
  key: string | undefined;
  use?: KeyUse;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: unknown;
  timeoutSeconds: number;
}

/** Requests JSON from one of the few routes that the AI SDK does not cover. */
export async function fetchJson<Reply>(
  request: JsonRequest,
  schema: z.ZodType<Reply>,
  signal: AbortSignal,
): Promise<Reply> {
  const { url, key, use, headers, body, timeoutSeconds } = request;
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  let wasAnswered = false;
  try {
    const response = await keyedFetch(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...headers },
      body: body ? JSON.stringify(body) : undefined,
      signal: AbortSignal.any([signal, timeout]),
    });
    const text = await response.text();
    wasAnswered = true;
    const reply = response.ok ? schema.safeParse(jsonOrNothing(text)) : undefined;
    if (!reply?.success) throw serverErrorIn(response, text) ?? new Error(text || response.statusText);
    return reply.data;
  } catch (error) {
    signal.throwIfAborted();
    const timedOutAfter = timeout.aborted ? timeoutSeconds : undefined;
    throw describeFailure(url, key, { error, wasAnswered, timedOutAfter, use });
  }
}

export function joinUrl(base: string, path: string): string {
  return `${base.replace(/\/+$/, '')}/${path}`;
}
