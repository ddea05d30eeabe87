import buffer from 'node:buffer';
import tls from 'node:tls';
import type { Dispatcher } from 'undici';
import { messageOf } from '../../shared/errors';
import { trustedCertificates } from './certificates';
import { type Proxies, proxiesFor } from './proxies';

/** A request that got no answer. `advice` is there when a proxy or a certificate may be the cause. */
export class NetworkError extends Error {
  constructor(
    message: string,
    readonly advice?: string,
    readonly isTransient = false,
  ) {
    super(message);
  }
}

const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF)|CERT_UNTRUSTED/;
const dispatchers = new Map<string, Dispatcher>();

/** `fetch` for servers other than Tapscope's and the phone's: through the user's proxy, with their certificates, and with no time limit. */
export async function outsideFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  // undici needs this global as it loads, and the Node in Electron 25 lacks it.
  if (!('File' in globalThis)) Object.assign(globalThis, { File: buffer.File });
  const [undici, proxies] = await Promise.all([import('undici'), proxiesFor(new URL(url))]);
  const proxy = new URL(url).protocol === 'https:' ? proxies.httpsProxy : proxies.httpProxy;
  try {
    const route = JSON.stringify(proxies);
    const dispatcher = dispatchers.get(route) ?? createDispatcher(undici, proxies);
    dispatchers.set(route, dispatcher);
    const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
    return await send(url, { ...init, dispatcher });
  } catch (error) {
    init.signal?.throwIfAborted();
    throw explain(error, proxy);
  }
}

function createDispatcher(undici: typeof import('undici'), proxies: Proxies): Dispatcher {
  const trust = { secureContext: tls.createSecureContext({ ca: trustedCertificates() }) };
  // Many proxies open tunnels to port 443 alone, so plain HTTP is forwarded.
  const agent = new undici.EnvHttpProxyAgent({ ...proxies, connect: trust, proxyTls: trust, proxyTunnel: false });
  // undici would give up on a silent server after 300 s, and a model on a CPU can take longer.
  return agent.compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
}

/** fetch says only "fetch failed", and keeps the reason in its causes. */
function explain(error: unknown, proxy: string): NetworkError {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const code = String((cause as NodeJS.ErrnoException).code ?? '');
  const why = messageOf(cause) || code || messageOf(error);
  if (UNTRUSTED.test(code)) {
    return new NetworkError(
      why,
      "If your network inspects HTTPS, add its root certificate to the system's store, or name the PEM file in NODE_EXTRA_CA_CERTS, and start Tapscope again.",
    );
  }
  if (!proxy) return new NetworkError(why, undefined, true);
  // Only the host is shown, since the URL may hold a password.
  const shown = proxy.replace(/^.*@|^\w+:\/\//, '');
  return new NetworkError(
    why,
    `The proxy ${shown} is set. Check its address, give any login as http://user:password@host:port in HTTPS_PROXY or HTTP_PROXY, or list the server in NO_PROXY.`,
    !why.includes('Proxy response (4'),
  );
}
