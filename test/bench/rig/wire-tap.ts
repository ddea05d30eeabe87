import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Packet } from './clip';
import type { Scope } from './programs';

/** One request to the phone, from its first byte to the last of its answer. Times are by `Date.now()`. */
export interface Exchange {
  request: string;
  fromMs: number;
  toMs: number;
}

export const isTreeRead = ({ request }: Exchange) => /uiautomator dump|GET \S+\/source/.test(request);

/** Streams, which stay open, and the `echo` that tells a hung phone. They are no one's waiting time. */
const BACKGROUND = /track-devices|app_process|localabstract:|am instrument|logcat -v threadtime -T|:echo(?![ \w])/;

/** Stands between Tapscope and an adb server. It times the phone's answers, and can put video into scrcpy's socket. */
export async function tapWire(scope: Scope, phonePort: number) {
  const exchanges: Exchange[] = [];
  const sockets = new Set<Socket>();
  let video: Socket | undefined;
  const tap = {
    port: 0,
    /** While this is set, the phone's own video is dropped, and this is called in its place. */
    onPhoneVideo: undefined as (() => void) | undefined,
    since: (ms: number) => exchanges.filter(({ request, toMs }) => toMs >= ms && !BACKGROUND.test(request)),
    sendVideo({ kind, data }: Packet, ptsUs: number) {
      const header = Buffer.alloc(12);
      header.writeBigUInt64BE({ config: 1n << 63n, key: 1n << 62n, delta: 0n }[kind] | BigInt(ptsUs));
      header.writeUInt32BE(data.length, 8);
      video!.write(Buffer.concat([header, data]));
    },
  };

  const server = createServer({ noDelay: true }, (client) => {
    const phone = connect({ port: phonePort, host: '127.0.0.1', noDelay: true });
    const exchange = { request: '', fromMs: Date.now(), toMs: Date.now() };
    exchanges.push(exchange);
    client.on('data', (chunk: Buffer) => {
      if (exchange.request.length < 400) exchange.request += chunk.toString('latin1', 0, 400);
      phone.write(chunk);
    });
    phone.on('data', (chunk: Buffer) => {
      exchange.toMs = Date.now();
      // Of scrcpy's two sockets, only the video's carries this much.
      if (chunk.length > 1000 && exchange.request.includes('localabstract:scrcpy')) video = client;
      if (client === video && tap.onPhoneVideo) tap.onPhoneVideo();
      else client.write(chunk);
    });
    for (const [socket, other] of [
      [client, phone],
      [phone, client],
    ] as const) {
      sockets.add(socket);
      socket.on('error', () => other.destroy());
      socket.on('close', () => sockets.delete(socket) && other.end());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  scope.defer(() => {
    server.close();
    sockets.forEach((socket) => socket.destroy());
  });
  tap.port = (server.address() as AddressInfo).port;
  return tap;
}
