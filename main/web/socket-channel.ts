import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Channel } from '../../shared/rpc/channel';
import { decodeMessage, encodeMessage, SOCKET_PATH } from '../../shared/rpc/wire';

/** Room for the largest file that may be pulled from a phone. */
const MAX_ANSWER_BYTES = 2 ** 30;
const PING_MS = 1000;
const MAX_UNANSWERED_PINGS = 7;

export function socketChannel(socket: WebSocket): Channel {
  // A broken socket closes next, and that is where it is dealt with.
  socket.on('error', () => undefined);
  return {
    send: (message) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(encodeMessage(message));
    },
    listen: (onMessage, onClose) => {
      socket.on('message', (data: Buffer) => onMessage(decodeMessage(data))).once('close', onClose);
    },
  };
}

/** Connects to an app's URL as its page would. */
export async function openSocket(appUrl: string): Promise<WebSocket> {
  const { origin, host, search } = new URL(appUrl);
  const socket = new WebSocket(`ws://${host}${SOCKET_PATH}${search}`, {
    origin,
    handshakeTimeout: 5000,
    maxPayload: MAX_ANSWER_BYTES,
  });
  await once(socket, 'open');
  closeWhenSilent(socket);
  return socket;
}

/** An app that is suspended keeps its sockets open, and every call to it would wait for ever. */
function closeWhenSilent(socket: WebSocket): void {
  let unanswered = 0;
  const timer = setInterval(() => (++unanswered > MAX_UNANSWERED_PINGS ? socket.terminate() : socket.ping()), PING_MS);
  const noteLife = (): void => void (unanswered = 0);
  socket.on('pong', noteLife).on('message', noteLife);
  socket.once('close', () => clearInterval(timer));
}
