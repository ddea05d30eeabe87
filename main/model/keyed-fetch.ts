import { TapscopeError } from '../../shared/errors';

/** Node's own fetch gives up on a silent server after this long, and a model on a CPU can take longer. */
const FETCH_LIMIT_SECONDS = 300;
const MOST_REDIRECTS = 5;
let patientFetch: Promise<typeof fetch> | undefined;

/** For requests that carry a key. Plain fetch would follow a redirect to another server with `x-api-key` still on. */
export function keyedFetch(timeoutSeconds: number): typeof fetch {
  return async (first, init) => {
    const send = timeoutSeconds > FETCH_LIMIT_SECONDS ? await (patientFetch ??= loadPatientFetch()) : fetch;
    let url = new URL(first instanceof Request ? first.url : first);
    for (let redirects = 0; ; redirects++) {
      const response = await send(url, { ...init, redirect: 'manual' });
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
}

/** With no time limits of its own, so that the user's is the only one. */
async function loadPatientFetch(): Promise<typeof fetch> {
  const undici = await import('undici');
  const dispatcher = new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
  return (url, init) => send(url, { ...init, dispatcher });
}
