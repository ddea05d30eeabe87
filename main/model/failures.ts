import { shorten } from '../../shared/semantic/words';
import { messageOf, TapscopeError, type ErrorCode } from '../../shared/errors';
import { type KeyUse, keyVariablesFor } from '../../shared/model/key-variables';
import { NetworkError } from '../network/outside-fetch';
import { ServerError } from './server-error';

interface RequestFailure {
  error: unknown;
  /** The server did answer, with status 200. */
  wasAnswered?: boolean;
  timedOutAfter?: number;
  use?: KeyUse;
}

const fail = (code: ErrorCode, message: string): TapscopeError => new TapscopeError(code, message);

/** A failed request to a model server, with the next move. Servers echo keys in their errors, so the key is blanked. */
export function describeFailure(url: string, key: string | undefined, failure: RequestFailure): TapscopeError {
  const { host } = new URL(url);
  const { error, wasAnswered, timedOutAfter, use = 'model' } = failure;
  // The AI SDK wraps what goes wrong while it reads a reply.
  for (let cause = error; cause instanceof Error; cause = cause.cause) if (cause instanceof TapscopeError) return cause;
  const words = messageOf(error).replace(/\s+/g, ' ');
  const said = shorten(key ? words.replaceAll(key, '[key]') : words, 300);

  if (error instanceof ServerError) {
    return describeServerError(error, { host, said, hasKey: Boolean(key), variable: keyVariablesFor(url, use).at(-1) });
  }
  if (timedOutAfter) {
    return fail(
      'model-timeout',
      `${host} gave no answer in ${timedOutAfter} s. Try again, or allow more time in Settings.`,
    );
  }
  if (wasAnswered) {
    return fail(
      'model-failed',
      `${host} did not answer as a model server does (${said}). Check the URL and the provider.`,
    );
  }
  const advice = (error instanceof NetworkError && error.advice) || 'Check the URL, and that the server is running.';
  return fail('model-unreachable', `Could not reach ${host} (${said}). ${advice}`);
}

function describeServerError(
  { fault, status, waitMs }: ServerError,
  { host, said, hasKey, variable }: { host: string; said: string; hasKey: boolean; variable?: string },
): TapscopeError {
  const answered = `${host} ${status ? `answered ${status}` : 'reported an error'} (${said}).`;
  switch (fault) {
    case 'key': {
      const cause = hasKey ? 'refused the API key' : 'needs an API key';
      const next = `Enter one in Settings${variable ? `, or set ${variable}` : ''}.`;
      return fail('model-key', `${host} ${cause} (${status ? `${status}: ` : ''}${said}). ${next}`);
    }
    case 'credit':
      return fail(
        'model-credit',
        `Your credit at ${host} does not cover this request (${said}). Add credit, or choose a cheaper model.`,
      );
    case 'refusal':
      return fail(
        'model-refused',
        `The model at ${host} declined to answer (${said}). Reword the goal, leave this screen, or choose another model.`,
      );
    case 'overflow':
      return fail(
        'model-context',
        `The prompt is too long for the model's context. ${answered} Give the model a longer context, or choose another.`,
      );
    case 'not-found':
      return fail('model-not-found', `${answered} Check the model's name and the URL, which often ends in /v1.`);
    case 'busy': {
      const wait = waitMs && waitMs >= 1000 ? `It asks for a wait of ${Math.ceil(waitMs / 1000)} s. ` : '';
      return fail('model-busy', `${host} is still limiting requests (${said}). ${wait}Wait, or check your quota.`);
    }
    case 'empty':
      return fail('model-failed', `${host} sent a reply with no answer (${said}). Try again, or choose another model.`);
    case 'trouble':
      return fail('model-failed', `${answered} The fault is at the server. Try again, or choose another model.`);
    case 'request':
      return fail('model-failed', `${answered} Check the model in Settings, and try again.`);
  }
}
