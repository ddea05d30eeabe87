import delay from 'delay';
import { createCanvas } from '@napi-rs/canvas';
import { uint32s } from '../adb/wire';
import { pictureOf, screenshotOf } from '../screen/picture';
import { hasFlag, operandsOf, optionOf, type Command } from '../sh/command';
import { openSink } from '../sh/open';
import { COVER_DISPLAY_ID, DISPLAY_ID } from '../system/display';
import { fillBox } from '../ui/shapes';
import { streamDisplay } from '../video/stream';

const SCREENRECORD_LIMIT_MS = 180_000;
const MULTIPLE_DISPLAYS = [
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. A display id should be specified.',
  'A display ID can be specified with the [-d display-id] option.',
  'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.',
].join('\n');

export const screencap: Command = async (invocation) => {
  const { handset, args, process, fail } = invocation;
  const { system } = handset;
  const [path] = operandsOf(args, ['-d']);
  const id = optionOf(args, '-d');
  const hasCover = system.faults.has('screencap-warning');
  const isCover = hasCover && id === COVER_DISPLAY_ID;
  if (id !== undefined && id !== DISPLAY_ID && !isCover)
    return fail('Failed to take screenshot. Status: -2\nCapturing failed.');
  if (hasCover && id === undefined) fail(MULTIPLE_DISPLAYS);
  await system.take(process.signal, 600);
  const output = path ? openSink(system.files, invocation, path) : invocation.stdout;
  if (system.faults.has('secure-screen-empty')) return 1;
  system.lastCaptureMs = performance.now();

  if (isCover) output.write(await darkCover());
  else if (hasFlag(args, 'p') || path?.endsWith('.png')) output.write(await screenshotOf(handset));
  else {
    // Width, height, RGBA_8888 and sRGB, then the pixels.
    const picture = pictureOf(handset);
    output.write(Buffer.concat([uint32s(picture.width, picture.height, 1, 1), picture.data()]));
  }
};

function darkCover(): Promise<Buffer> {
  const canvas = createCanvas(720, 748);
  fillBox(canvas.getContext('2d'), [0, 0, canvas.width, canvas.height], '#000');
  return canvas.encode('png');
}

/** Bare Annex B. Its size is fixed at the start, so after a rotation the picture is squeezed into the old frame. */
export const screenrecord: Command = async (invocation) => {
  const { handset, process, stdout, fail } = invocation;
  const { system } = handset;
  const args = invocation.args.flatMap((arg) => (/^--[\w-]+=/.test(arg) ? arg.split('=') : [arg]));
  if (optionOf(args, '--output-format') !== 'h264' || args.at(-1) !== '-')
    return fail('The demo phone runs only screenrecord --output-format=h264 [--size WxH] -', 2);
  const asked = optionOf(args, '--size') ?? `${system.display.size.width & ~1}x${system.display.size.height & ~1}`;
  const [width, height] = /^(\d+)x(\d+)$/.exec(asked)?.slice(1).map(Number) ?? [];
  if (!width || !height) return fail(`Invalid size '${asked}', must be width x height`, 2);
  if (width % 2 || height % 2 || Math.max(width, height) > 4096) {
    return fail(`ERROR: unable to configure video/avc codec at ${asked} (err=-22)`, 234);
  }

  const congested = (): boolean => stdout.congested?.() ?? false;
  await system.take(process.signal, 500);
  streamDisplay(
    handset,
    { size: { width, height }, repeats: 0, send: ({ data }) => stdout.write(data), congested },
    process.signal,
  );
  await delay(SCREENRECORD_LIMIT_MS, { signal: process.signal });
};
