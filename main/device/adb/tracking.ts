import delay from 'delay';
import { hasCode, messageOf, TapscopeError } from '../../../shared/errors';
import { ignore, scoped, within } from '../../waiting';
import type { Limits } from '../limits';
import type { AdbServerSettings } from '../phone';
import { DEFAULT_PORT } from './address';
import { clientFor, request, type AdbConnection } from './client';
import { findAdb, startAdbServer } from './find-adb';

/** adb's word for the state of each link, by serial. */
export type Listing = Map<string, string>;

interface TrackingListener {
  listed(listing: Listing): void;
  down(advice: string): void;
}

const KEEP_ALIVE_MS = 10_000;

/** Serials and states may both contain spaces, so each line is split at its tab. */
export function parseListing(text: string): Listing {
  return new Map([...text.matchAll(/^([^\t\n]+)\t(.+)$/gm)].map(([, serial = '', state = '']) => [serial, state]));
}

/** Reports a server's phones until `signal` aborts, through any number of deaths and restarts of that server. */
export async function trackServer(
  server: AdbServerSettings,
  listener: TrackingListener,
  limits: Limits,
  signal: AbortSignal,
): Promise<void> {
  let { start } = server;
  while (!signal.aborted) {
    try {
      await scoped([signal], async (scope, abort) => {
        const connection = await reach({ ...server, start }, limits, scope);
        // Any other port may be a tunnel's, which could not be opened again with a server of ours in its place.
        start &&= server.port === DEFAULT_PORT;
        // Without keep-alive, a remote server that vanishes would go unnoticed.
        connection.socket.setKeepAlive(true, KEEP_ALIVE_MS);
        connection.on('close', () => abort(new Error('closed')));
        const next = async (): Promise<Listing> => parseListing((await connection.parser.readValue()).toString());
        const first = request(connection, 'host:track-devices').then(next);
        listener.listed(await within('The adb server', limits.commandMs, [scope], () => first));
        for (;;) listener.listed(await next());
      });
    } catch (error) {
      if (!signal.aborted) listener.down(adviceFor(error, server));
    }
    // An adb of another version kills the server to start its own. The pause lets it, and we use that one.
    await delay(limits.retryMs, { signal }).catch(ignore);
  }
}

async function reach(server: AdbServerSettings, limits: Limits, signal: AbortSignal): Promise<AdbConnection> {
  const connect = (): Promise<AdbConnection> =>
    within('Connecting', limits.commandMs, [signal], () => clientFor(server, signal).connection()).catch(() => {
      throw new TapscopeError(
        'no-adb',
        `No adb server answers at ${server.host}:${server.port}. Start one there ("adb -a start-server" lets other ` +
          'machines in), or correct ADB_SERVER_SOCKET.',
      );
    });
  try {
    return await connect();
  } catch (error) {
    if (!server.start) throw error;
  }
  const adb = await findAdb(server.adbPath?.());
  await within('Starting adb', limits.commandMs, [signal], (scope) => startAdbServer(adb, server.port, scope));
  return connect();
}

function adviceFor(error: unknown, { host, port }: AdbServerSettings): string {
  if (hasCode(error, 'no-adb')) return error.message;
  if (error instanceof TapscopeError || /^Unexpected|^Failure/.test(messageOf(error))) {
    return `What listens at ${host}:${port} does not answer as an adb server. Run "adb kill-server", or free that port.`;
  }
  return 'The adb server stopped. Tapscope reconnects as soon as it is back.';
}
