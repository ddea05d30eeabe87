import delay from 'delay';
import { TapscopeError } from '../../../shared/errors';
import { sameSize } from '../../../shared/geometry';
import { scoped } from '../../waiting';
import { errorLine } from '../adb/failures';
import { closed } from '../adb/process';
import { commandLine } from '../adb/quote';
import { readDisplay } from '../facts/display';
import { AnnexBSplitter, type Unit } from './annex-b';
import type { Method, MethodContext } from './method';
import { MAX_VIDEO_SIZE, videoSizeFor } from './video-size';

/** How long a silence is taken for the end of a picture. It doubles whenever that proves wrong. */
const FIRST_QUIET_MS = 40;
const MAX_QUIET_MS = 1000;

/** Mirrors with screenrecord. It is restarted after its 180 s limit, after a rotation, and whenever a key frame is needed. */
export const mirrorWithScreenrecord: Method = async (context, signal) => {
  const began = performance.now();
  let quietMs = FIRST_QUIET_MS;
  for (;;) {
    const ending = await scoped([signal], (scope) => record(context, { began, quietMs }, scope));
    if (ending === 'torn') quietMs = Math.min(MAX_QUIET_MS, 2 * quietMs);
  }
};

async function record(
  { link, show, onControls }: MethodContext,
  { began, quietMs }: { began: number; quietMs: number },
  signal: AbortSignal,
): Promise<'torn' | 'again'> {
  const display = await readDisplay(link, signal);
  const { width, height } = videoSizeFor(display.size, MAX_VIDEO_SIZE);
  const command = commandLine(['screenrecord', '--output-format=h264', '--size', `${width}x${height}`, '-']);
  const socket = await link.open(`exec:${command}`, signal);
  const splitter = new AnnexBSplitter();
  let said = '';
  let pictured = false;
  let quiet: NodeJS.Timeout | undefined;
  signal.addEventListener('abort', () => clearTimeout(quiet));

  const showAll = (units: Unit[]): void => {
    for (const unit of units) {
      if (unit.type === 'config') show({ type: 'display', size: display.size });
      pictured ||= unit.type === 'frame';
      show(unit.type === 'frame' ? { ...unit, ptsUs: Math.round((performance.now() - began) * 1000) } : unit);
    }
  };
  const turned = async (): Promise<'again'> => {
    for (;;) {
      await delay(link.limits.watchMs, { signal });
      const now = await readDisplay(link, signal);
      if (now.rotation !== display.rotation || !sameSize(now.size, display.size)) return 'again';
    }
  };
  const interrupted = new Promise<'torn' | 'again'>((resolve) => {
    onControls({ restart: () => resolve('again') });
    socket.on('data', (chunk: Buffer) => {
      if (!pictured && said.length < 1000) said += chunk.subarray(0, 1000).toString();
      clearTimeout(quiet);
      const units = splitter.push(chunk);
      if (splitter.torn) return resolve('torn');
      showAll(units);
      // After a stall of this process, timers run before the sockets are read, so the silence may not be real.
      const timer = setTimeout(() => setImmediate(() => timer === quiet && showAll(splitter.flush())), quietMs);
      quiet = timer;
    });
  });
  const ended = async (): Promise<'again'> => {
    await closed(socket);
    if (!pictured)
      throw new TapscopeError('screenrecord-failed', `screenrecord does not work here (${errorLine(said)}).`);
    await delay(link.limits.pollMs, { signal });
    return 'again';
  };
  return Promise.race([interrupted, turned(), ended()]);
}
