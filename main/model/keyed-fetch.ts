import { TapscopeError } from '../../shared/errors';
import { outsideFetch } from '../network/outside-fetch';

const MOST_REDIRECTS = 5;

/** `fetch` for requests that carry a key. It refuses redirects to another server, where plain fetch would send `x-api-key`. */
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
