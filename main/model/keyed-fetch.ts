import { TapscopeError } from '../../shared/errors';
import { outsideFetch } from '../network/outside-fetch';

const MOST_REDIRECTS = 5;

/** For requests that carry a key. Plain fetch would follow a redirect to another server with `x-api-key` still on. */
export const keyedFetch: typeof fetch = async (first, init) => {
  let url = new URL(first instanceof Request ? first.url : first);
  for (let redirects = 0; ; redirects++) {
    const response = await outsideFetch(url, { ...init, redirect: 'manual' });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location || redirects === MOST_REDIRECTS) return response;
    await response.body?.cancel();
    const next = new URL(location, url);
    if (next.origin !== url.origin) {
      throw new TapscopeError(
        'model-unreachable',
        `${url.origin} redirects to ${next.origin}, and nothing was sent there. If you trust it, make it the URL.`,
      );
    }
    url = next;
  }
};
