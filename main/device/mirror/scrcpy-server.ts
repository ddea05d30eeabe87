import delay from 'delay';
import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import { ScrcpyOptions3_3_3 } from '@yume-chan/scrcpy';
import { ReadableStream } from '@yume-chan/stream-extra';
import { hasCode, messageOf, TapscopeError } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';
import { PhoneProcess } from '../adb/process';
import { commandLine } from '../adb/quote';
import type { AdbServerSettings } from '../phone';
import { SCRCPY_VERSION } from './server-file';

export type ServerSource = AdbServerSettings['scrcpyServer'];
type Init = ScrcpyOptions3_3_3.Init;

interface ScrcpyServer {
  options: ScrcpyOptions3_3_3<boolean>;
  process: PhoneProcess;
  /** Its log can come after its sockets close, so this waits a little for it. */
  failure(): Promise<TapscopeError>;
  /** The first socket has had its one test byte read. With no video, that is the control socket. */
  connect(): Promise<{ first: Socket; control: Socket }>;
}

/** Pushes and starts a server, which runs until `lifetime` aborts. */
export async function startScrcpy(
  link: Link,
  source: ServerSource,
  init: Init,
  lifetime: AbortSignal,
  onLog?: (line: string) => void,
): Promise<ScrcpyServer> {
  const file = await source(lifetime).catch((error: unknown) => {
    lifetime.throwIfAborted();
    throw hasCode(error, 'no-scrcpy-server')
      ? error
      : new TapscopeError('no-scrcpy-server', messageOf(error), { cause: error });
  });
  const scid = randomInt(2 ** 31)
    .toString(16)
    .padStart(8, '0');
  // A server deletes its own file as it starts, so one name for all would lose a race with the user's own scrcpy.
  const jar = `/data/local/tmp/tapscope-scrcpy-${scid}.jar`;
  const options = new ScrcpyOptions3_3_3({
    scid,
    tunnelForward: true,
    audio: false,
    clipboardAutosync: false,
    logLevel: 'info',
    ...init,
  });
  // For a server that is ended, or fails, before it gets as far as deleting the file.
  const removeJar = (): void => void link.run(['rm', '-f', jar]).catch(ignore);
  lifetime.throwIfAborted();
  lifetime.addEventListener('abort', removeJar);
  await link.push(file.bytes, jar, lifetime);
  const command = commandLine([
    'app_process',
    '/',
    'com.genymobile.scrcpy.Server',
    file.version,
    ...options.serialize(),
  ]);
  const process = await PhoneProcess.start(link, `CLASSPATH=${jar} ${command}`, lifetime, onLog);

  const failure = async (): Promise<TapscopeError> => {
    await Promise.race([process.ended, delay(3 * link.limits.pollMs, { signal: lifetime }).catch(ignore)]);
    return scrcpyFailure(process.output);
  };
  const open = (): Promise<Socket> => link.open(`localabstract:scrcpy_${scid}`, lifetime);
  const connect = async (): Promise<{ first: Socket; control: Socket }> => {
    while (process.running) {
      // Until the server listens, adb either refuses the socket or opens it and closes it at once.
      const first = await open().catch((error: unknown) => {
        if (!hasCode(error, 'refused')) throw error;
      });
      if (first && (await gaveFirstByte(first))) {
        lifetime.removeEventListener('abort', removeJar);
        return { first, control: options.value.video ? await open() : first };
      }
      first?.destroy();
      await delay(link.limits.pollMs, { signal: lifetime });
    }
    throw await failure();
  };
  return { options, process, failure, connect };
}

function gaveFirstByte(socket: Socket): Promise<boolean> {
  return new Promise((resolve) => {
    const look = (): void => {
      const gave = socket.read(1) !== null;
      if (!gave && !socket.destroyed) return;
      socket.off('readable', look).off('close', look);
      resolve(gave);
    };
    socket.on('readable', look).on('close', look);
    look();
  });
}

export function scrcpyFailure(log: string): TapscopeError {
  const [, version] = /The server version \((.+?)\) does not match/.exec(log) ?? [];
  const said = log.replace(/^\[server\] (INFO|DEBUG):.*$/gm, '').replaceAll('[server] ERROR: ', 'error: ');
  const message = version
    ? `The scrcpy server file is version ${version}. Name one of version ${SCRCPY_VERSION}, or none, so that it is downloaded.`
    : `The scrcpy server stopped on the phone (${errorLine(said)}).`;
  return new TapscopeError('scrcpy-failed', message);
}

/** A socket as the web stream that the scrcpy client reads. However the socket ends, the stream just closes. */
export function streamOf(socket: Socket): ReadableStream<Uint8Array> {
  const chunks = (socket as AsyncIterable<Buffer>)[Symbol.asyncIterator]();
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next().catch(ignore);
      if (next && !next.done) controller.enqueue(new Uint8Array(next.value));
      else controller.close();
    },
  });
}
