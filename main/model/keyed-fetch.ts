import { TapscopeError } from '../../shared/errors';
import { outsideFetch } from '../network/outside-fetch';

const MOST_REDIRECTS = 5;
/** A step is under 10 kB, and the longest list of models that a service gives is about 1 MB. */
const MAX_REPLY_BYTES = 8e6;

function withLimit(response: Response, { origin }: URL): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((bytes += chunk.length) <= MAX_REPLY_BYTES) return stream.enqueue(chunk);
      const limit = `the limit of ${MAX_REPLY_BYTES / 1e6} MB`;
      throw new TapscopeError('too-large', `The reply from ${origin} is over ${limit}. Check the URL and the model.`);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}

/** `fetch` for requests that carry a key. It refuses redirects to another server, where plain fetch would send `x-api-key`. */
export const keyedFetch: typeof fetch = async (first, init) => {
  let url = new URL(first instanceof Request ? first.url : first);
  for (let redirects = 0; ; redirects++) {
    const response = await outsideFetch(url, { ...init, redirect: 'manual' });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location || redirects === MOST_REDIRECTS) return withLimit(response, url);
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
