import { shorten } from '../../shared/semantic/words';
import { messageOf, TapscopeError } from '../../shared/errors';
import { type KeyUse, keyVariablesFor } from '../../shared/key-variables';

export interface RequestFailure {
  error: unknown;
  status?: number;
  timedOutAfter?: number;
  use?: KeyUse;
}

/** A failed request to a model server, with the next move. Servers echo keys in their errors, so the key is blanked. */
export function describeFailure(url: string, key: string | undefined, failure: RequestFailure): TapscopeError {
  const { host } = new URL(url);
  const { error, status, timedOutAfter, use = 'model' } = failure;
  if (error instanceof TapscopeError) return error;
  const cause =
    error instanceof Error && error.cause instanceof Error && error.message === 'fetch failed' ? error.cause : error;
  const words = messageOf(cause).replace(/\s+/g, ' ');
  const said = shorten(key ? words.replaceAll(key, '[key]') : words, 300);
  const fail = (code: string, message: string): TapscopeError => new TapscopeError(code, message);

  if (timedOutAfter) {
    return fail(
      'model-timeout',
      `${host} gave no answer in ${timedOutAfter} s. Try again, or allow more time in Settings.`,
    );
  }
  if (status === 401 || status === 403) {
    const fault = key ? 'refused the API key' : 'needs an API key';
    const variable = keyVariablesFor(url, use).at(-1);
    const next = `Enter one in Settings${variable ? `, or set ${variable}` : ''}.`;
    return fail('model-key', `${host} ${fault} (${status}: ${said}). ${next}`);
  }
  if (status === 404)
    return fail(
      'model-not-found',
      `${host} answered 404 (${said}). Check the model's name and the URL, which often ends in /v1.`,
    );
  if (status === 429)
    return fail('model-busy', `${host} is still limiting requests (${said}). Wait, or check your quota.`);
  if (status === 200)
    return fail(
      'model-failed',
      `${host} did not answer as a model server does (${said}). Check the URL and the provider.`,
    );
  if (status)
    return fail('model-failed', `${host} answered ${status} (${said}). Check the model in Settings, and try again.`);
  return fail('model-unreachable', `Could not reach ${host} (${said}). Check the URL, and that the server is running.`);
}
