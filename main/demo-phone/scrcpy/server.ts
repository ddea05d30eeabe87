import type { Socket } from 'node:net';
import { StreamEnded } from '../adb/wire';
import type { Handset } from '../handset';
import type { Invocation } from '../sh/command';
import { aborted } from '../system/listeners';
import { MODEL } from '../system/properties';
import { ControlChannel } from './control';
import { loggerOf, type Logger } from './logger';
import { parseOptions, ServerException, socketNameOf, type ScrcpyOptions } from './options';
import { VideoChannel } from './video';

export const SCRCPY_CLASS = 'com.genymobile.scrcpy.Server';

type Sockets = Partial<Record<'video' | 'audio' | 'control', Socket>>;

/** `app_process`, for the one class that it can run here. Any file that is not empty passes for scrcpy's server. */
export async function appProcess(invocation: Invocation): Promise<number> {
  const { handset, args, env, process } = invocation;
  const { files } = handset.system;
  const jar = env.CLASSPATH ?? '';
  const classAt = args.indexOf(SCRCPY_CLASS);
  if (classAt < 1 || !files.stat(jar)?.data?.length) return invocation.fail('Aborted ', 134);

  let log = loggerOf(invocation, 'info');
  try {
    const options = parseOptions(args.slice(classAt + 1), (message) => log('warn', message));
    log = loggerOf(invocation, options.log_level);
    // A client always finds the socket closed at its first try.
    await handset.system.take(process.signal, 600, 30);
    log('info', `Device: [Tapscope] tapscope ${MODEL} (Android 14)`);
    if (options.cleanup && files.stat(jar)) files.remove(jar);
    if (options.list_apps) {
      log('info', 'Processing Android apps... (this may take some time)');
      await handset.system.take(process.signal, 2000);
      log('info', appList(handset));
    } else await mirror(handset, options, log, process.signal);
    return 0;
  } catch (error) {
    if (error instanceof StreamEnded) return 0;
    if (!(error instanceof ServerException)) throw error;
    log('error', error.message.replace(/^[\w.$]+: /, ''));
    return invocation.fail(`${error.message}\n\tat ${SCRCPY_CLASS}.main(Server.java:225)`);
  }
}

async function mirror(handset: Handset, options: ScrcpyOptions, log: Logger, signal: AbortSignal): Promise<void> {
  if (!options.tunnel_forward) throw new ServerException('java.io.IOException: Connection refused');
  const sockets = await acceptSockets(handset, options, signal);
  if (options.send_device_meta) Object.values(sockets)[0]?.write(Buffer.concat([Buffer.from(MODEL)], 64));
  // A codec id of 0 says that there will be no audio, and that the video goes on.
  sockets.audio?.resume().write(Buffer.alloc(4));

  const video = sockets.video && new VideoChannel(handset, options, sockets.video.resume(), log);
  video?.start(signal);
  const ends = [aborted(signal)];
  if (sockets.control) ends.push(new ControlChannel(handset, options, sockets.control, log, video).run(signal));
  if (sockets.video?.destroyed) return;
  ends.push(new Promise((resolve) => sockets.video?.once('close', () => resolve())));
  await Promise.race(ends);
}

/** The first socket gets one byte at once. Nothing more is sent until all are there. */
function acceptSockets({ system }: Handset, options: ScrcpyOptions, signal: AbortSignal): Promise<Sockets> {
  const wanted = (['video', 'audio', 'control'] as const).filter((name) => options[name]);
  const sockets: Sockets = {};
  const listening = new AbortController();
  signal.addEventListener('abort', () => {
    listening.abort();
    for (const socket of Object.values(sockets)) socket.end().resume();
  });
  return new Promise((resolve, reject) => {
    const accept = (socket: Socket): void => {
      if (options.send_dummy_byte && Object.keys(sockets).length === 0) socket.write(Buffer.of(0));
      sockets[wanted.shift()!] = socket;
      if (wanted.length > 0) return;
      listening.abort();
      resolve(sockets);
    };
    if (wanted.length === 0) resolve(sockets);
    else if (!system.ports.listen(`localabstract:${socketNameOf(options)}`, accept, listening.signal)) {
      reject(new ServerException('java.io.IOException: Address already in use'));
    }
  });
}

function appList({ tasks }: Handset): string {
  const lines = tasks
    .launchable()
    .sort((a, b) => Number(b.system) - Number(a.system) || (a.label < b.label ? -1 : 1))
    .map(({ system, label, packageName }) => {
      const name = label.length < 30 ? label.padEnd(30) : `${label}\n${' '.repeat(33)}`;
      return ` ${system ? '*' : '-'} ${name} ${packageName}`;
    });
  return ['List of apps:', ...lines].join('\n');
}
