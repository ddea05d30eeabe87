/** Proxy URLs by the scheme of the request. Empty means direct. undici applies NO_PROXY to both. */
export interface Proxies {
  httpProxy: string;
  httpsProxy: string;
}

/** Answers as a proxy script does, such as `PROXY cache:3128; DIRECT`. */
type SystemProxyResolver = (url: string) => Promise<string>;

const DIRECT: Proxies = { httpProxy: '', httpsProxy: '' };
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f..:[\da-f]+\])$/;
const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5', SOCKS: 'socks4' };

let resolveSystemProxy: SystemProxyResolver | undefined;

/** Sets the reader of the system's proxy settings, which only Electron can provide. */
export function followSystemProxy(resolver: SystemProxyResolver | undefined): void {
  resolveSystemProxy = resolver;
}

/** None for loopback, else the environment's, else the system's. */
export async function proxiesFor(url: URL): Promise<Proxies> {
  if (LOOPBACK.test(url.hostname)) return DIRECT;
  const httpProxy = fromEnvironment('http_proxy') || fromEnvironment('all_proxy');
  const httpsProxy = fromEnvironment('https_proxy') || httpProxy;
  if (httpsProxy) return { httpProxy, httpsProxy };
  const [, kind = '', address] = /^(\w+) ([^;\s]+)/.exec((await resolveSystemProxy?.(url.href)) ?? '') ?? [];
  if (!SCHEMES[kind]) return DIRECT;
  const proxy = `${SCHEMES[kind]}://${address}`;
  return { httpProxy: proxy, httpsProxy: proxy };
}

/** As curl does, takes `host:port` for an HTTP proxy. undici's `socks5:` already leaves names to the proxy. */
function fromEnvironment(name: string): string {
  const value = (process.env[name] || process.env[name.toUpperCase()] || '').trim().replace(/^socks5h:/, 'socks5:');
  return value && !value.includes('://') ? `http://${value}` : value;
}
