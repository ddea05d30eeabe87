import { z } from 'zod';
import { jsonOrNothing } from '../../shared/text/json';

export type Fault =
  | 'key'
  | 'credit'
  | 'refusal'
  | 'overflow'
  | 'not-found'
  | 'busy'
  /** A reply with no answer in it. */
  | 'empty'
  /** The server's own trouble, which may pass. */
  | 'trouble'
  /** Any other request that it would not take. */
  | 'request';

/** A failure that a model server reported, in its own words. */
export class ServerError extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
    readonly status?: number,
    /** How long the server asked to wait before a retry. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

const errorSchema = z.union([
  z
    .string()
    .min(1)
    .transform((message) => ({ message, code: undefined, metadata: undefined })),
  z
    .object({
      message: z.string().nullish(),
      code: z.unknown().optional(),
      // OpenRouter's message may be only "Provider returned error", with the provider's words here.
      metadata: z.object({ raw: z.string().optional() }).optional().catch(undefined),
    })
    .refine(({ message, code }) => message || code),
]);
const errorFieldSchema = z.object({ error: errorSchema });
const errorBodySchema = z.union([
  errorFieldSchema,
  // Google's OpenAI-compatible route wraps it in a list.
  z.tuple([errorFieldSchema]).transform(([first]) => first),
  z.object({ choices: z.tuple([errorFieldSchema]) }).transform(({ choices }) => choices[0]),
]);
const noChoicesSchema = z.object({ choices: z.tuple([]).nullable() });

/** The failure in a response, if there is one. OpenRouter and LM Studio send some of theirs with status 200. */
export function serverErrorIn(response: Response, text: string): ServerError | undefined {
  const body = jsonOrNothing(text);
  const error = errorBodySchema.safeParse(body).data?.error;
  const waitMs = waitMsIn(response.headers, text);
  if (response.ok && !error) {
    return noChoicesSchema.safeParse(body).success
      ? new ServerError('empty', 'no choices', undefined, waitMs)
      : undefined;
  }
  const code = Number(error?.code);
  const status = !response.ok ? response.status : code >= 400 && code < 600 ? code : undefined;
  const words = [error?.message, error?.metadata?.raw].filter(Boolean).join(': ') || text || response.statusText;
  return new ServerError(faultOf(status, response.ok ? JSON.stringify(error) : text), words, status, waitMs);
}

const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|pass a valid API key|invalid_api_key/i;
const NO_CREDIT = /insufficient_quota|credit balance is too low/i;
const FILTERED = /content_filter|content_policy_violation|flagged/i;
const TOO_LONG = /context.(size|length|window)|(prompt|input) is too long|input token count|request.too.large/i;

/** Providers do not agree on statuses, so their words count too. */
function faultOf(status: number | undefined, words: string): Fault {
  if (status === 402 || NO_CREDIT.test(words)) return 'credit';
  if (status === 429) return 'busy';
  if (status && (status >= 500 || status === 408 || status === 409)) return 'trouble';
  if (status === 401 || BAD_KEY.test(words)) return 'key';
  if (FILTERED.test(words)) return 'refusal';
  if (status === 403) return 'key';
  // The second is LM Studio's answer, with status 200, to a URL without /v1.
  if (status === 404 || words.includes('Unexpected endpoint')) return 'not-found';
  if (status === 413 || TOO_LONG.test(words)) return 'overflow';
  return status ? 'request' : 'trouble';
}

/** `Retry-After` is seconds or a date. Google gives its wait in the body. */
function waitMsIn(headers: Headers, text: string): number | undefined {
  const after = headers.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1] ?? '';
  const waits = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return waits.find((waitMs) => waitMs >= 0);
}
