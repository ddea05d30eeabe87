import { h264ParseConfiguration } from '@yume-chan/scrcpy';
import { parseCapture } from '../../../shared/capture/parse';
import { count } from '../../../shared/text/amounts';
import type { MirrorMethod } from '../../../shared/device/mirror';
import type { DoctorCheck } from '../../../shared/device/phones';
import { TapscopeError } from '../../../shared/errors';
import { sameSize, type Size } from '../../../shared/geometry';
import { ignore, scoped, type JobQueue } from '../../waiting';
import type { Attachment } from '../attachment';
import { pngSize, SECURE_SCREEN, takeScreenshot } from '../facts/screenshot';
import { readBlackout, readSystemState } from '../facts/system';
import type { FastReader } from '../fast-reader/fast-reader';
import { ShellInput } from '../input/shell-input';
import type { PictureEvent } from '../mirror/method';
import { runMethod } from '../mirror/methods';
import type { ServerSource } from '../mirror/scrcpy-server';
import { MAX_VIDEO_SIZE, videoSizeFor } from '../mirror/video-size';
import { readDump } from '../tree/dump';
import { type CheckOutcome, runCheck } from './check';

interface ExaminedPhone extends Attachment {
  reads: JobQueue;
  fastReader: FastReader;
  scrcpyServer: ServerSource;
  input: boolean;
}

/** KEYCODE_UNKNOWN, which needs the same permission as any input and which no app acts on. */
const HARMLESS_KEY = 0;

const sizeText = ({ width, height }: Size): string => `${width}x${height}`;

/** Runs the doctor's checks of one phone. It installs nothing, changes no setting, and does not wake the screen. */
export async function examinePhone(phone: ExaminedPhone, signal?: AbortSignal): Promise<DoctorCheck[]> {
  const { link, identity, reads } = phone;
  const checks: DoctorCheck[] = [];
  const check = async (name: string, trial: () => Promise<CheckOutcome>): Promise<void> => {
    checks.push(await runCheck(name, trial, [link.serial, identity.key], signal));
  };

  await check('Shell', async () => {
    await link.run(['echo'], { signal });
    const { manufacturer, model, androidVersion, sdk } = identity;
    return `${manufacturer} ${model}, Android ${androidVersion} (API ${sdk})`.trim();
  });
  let asleep = false;
  await check('Display', async () => {
    const { size, densityDpi, screenOn, locked, packageName } = await readSystemState(link, signal);
    asleep = !screenOn;
    const states = [screenOn ? 'on' : 'off', locked ? 'locked' : 'unlocked', packageName ? 'focus known' : 'no focus'];
    return `${sizeText(size)} at ${densityDpi} dpi, ${states.join(', ')}`;
  });
  await reads.take(async () => {
    const { session, status } = phone.fastReader;
    await check('Tree by dump', async () => {
      if (session) return { skipped: 'The fast reader is running, and Android allows one reader at a time.' };
      return `${(await readDump(link, signal)).nodes.length} nodes`;
    });
    // Where the user has agreed to it, it starts here as at any read.
    const isDue = status.fast === 'starting';
    if (isDue && !asleep) await scoped([signal], (scope) => phone.fastReader.source(scope)).catch(ignore);
    await check('Tree by fast reader', async () =>
      isDue && asleep
        ? { skipped: 'Starting it would turn the screen on. Wake the phone.' }
        : tryFastReader(phone.fastReader, signal),
    );
  }, signal);
  await check('Screenshot', async () => {
    const png = await takeScreenshot(link, signal);
    if ((await readBlackout(link, signal)).isSecure) throw new TapscopeError('secure-screen', SECURE_SCREEN);
    return `${sizeText(pngSize(png))}, ${Math.ceil(png.length / 1024)} kB`;
  });
  for (const method of ['scrcpy', 'screenrecord'] as const) {
    await check(`Mirror by ${method}`, async () =>
      asleep ? { skipped: 'A screen that is off may send no video. Wake the phone.' } : tryVideo(method, phone, signal),
    );
  }
  await check('Input', async () => {
    if (!phone.input) return { skipped: 'Input is tried only when asked for.' };
    await new ShellInput(link, { signal }).keys(HARMLESS_KEY);
    return 'The phone takes input from adb.';
  });
  return checks;
}

async function tryFastReader({ session, status }: FastReader, signal?: AbortSignal): Promise<CheckOutcome> {
  if (status.advice) throw new TapscopeError('reader-failed', status.advice);
  if (!session) return { skipped: status.fast === 'released' ? 'It is released.' : 'It is not switched on.' };
  const { nodes, windows } = parseCapture(await session.source(signal));
  return `${nodes.length} nodes in ${count(windows.length, 'window')}`;
}

function tryVideo(method: MirrorMethod, { link, scrcpyServer }: ExaminedPhone, signal?: AbortSignal): Promise<string> {
  return scoped([signal], async (scope) => {
    let display: Size | undefined;
    const config = await new Promise<Uint8Array>((resolve, reject) => {
      let seen: Uint8Array | undefined;
      const show = (event: PictureEvent): void => {
        if (event.type === 'display') display = event.size;
        if (event.type === 'config') seen = event.data;
        if (event.type === 'frame' && seen) resolve(seen);
      };
      const context = { link, scrcpyServer, wake: false, show, onControls: ignore, onObstacle: ignore };
      runMethod(method, context, scope, ignore).catch(reject);
    });
    const { croppedWidth: width, croppedHeight: height } = h264ParseConfiguration(config);
    const asked = display && videoSizeFor(display, MAX_VIDEO_SIZE);
    const aside = asked && !sameSize(asked, { width, height }) ? `, though ${sizeText(asked)} was asked for` : '';
    return `H.264 at ${sizeText({ width, height })}${aside}`;
  });
}
