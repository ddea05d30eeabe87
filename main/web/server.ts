import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { messageOf, TapscopeError } from '../../shared/errors';
import type { Channel } from '../../shared/rpc/channel';
import { SOCKET_PATH } from '../../shared/rpc/wire';
import { socketChannel } from './socket-channel';

export interface WebHost {
  url: string;
  close(): Promise<void>;
}

interface WebHostOptions {
  port: number;
  /** The built renderer. Without it there is only the socket, for commands. */
  pageDir?: string;
  onChannel: (channel: Channel) => void;
}

// The page's own policy is in index.html, where Electron reads it too. This adds what a meta tag cannot say.
const HEADERS = {
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/**
 * The browser host. Any web page can send requests to loopback, so three things are checked: the token, which only
 * the user was shown; Origin, which names the page behind a socket; and Host, which gives away a rebound DNS name.
 */
export async function startWebHost({ port, pageDir, onChannel }: WebHostOptions): Promise<WebHost> {
  const token = randomBytes(24).toString('base64url');
  const files = pageDir ? sirv(pageDir, { etag: true }) : undefined;
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 128 * 2 ** 20 });

  function refusal(request: IncomingMessage, isSocket: boolean): string | undefined {
    const { host, origin } = request.headers;
    const { port: listening } = server.address() as AddressInfo;
    if (host !== `127.0.0.1:${listening}` && host !== `localhost:${listening}`) return 'This host name is not served.';
    if ((isSocket || origin !== undefined) && origin !== `http://${host}`) return 'Other pages may not use Tapscope.';
    const [path = '', query] = (request.url ?? '').split('?');
    // Scripts and styles are the same for everyone, and the page cannot add its token to their addresses.
    if (!isSocket && /^\/assets\/[\w-][\w.-]*$/.test(path)) return undefined;
    const [given, expected] = [Buffer.from(new URLSearchParams(query).get('token') ?? ''), Buffer.from(token)];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return 'Open the whole address that Tapscope printed, with its token.';
    }
    return isSocket && path !== SOCKET_PATH ? 'There is no socket at this path.' : undefined;
  }

  const server = createServer((request: IncomingMessage, response: ServerResponse) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    // Nothing here is large enough to be asked for in parts, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    const why = refusal(request, false) ?? (files ? undefined : 'This Tapscope has its own window.');
    if (why) response.writeHead(403, { 'content-type': 'text/plain; charset=utf-8' }).end(`${why}\n`);
    else files?.(request, response);
  });
  server.on('upgrade', (request: IncomingMessage, socket, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    if (refusal(request, true)) socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    else sockets.handleUpgrade(request, socket, head, (opened) => onChannel(socketChannel(opened)));
  });

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new TapscopeError(
      'port',
      `Could not listen on port ${port} (${messageOf(error)}). Choose another with --port.`,
    );
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      sockets.clients.forEach((socket) => socket.terminate());
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
