// For encoding a recording's video anew, uncut, at one size throughout.
import type { Context, MediaHost } from '../../demo/host';
import { fitted } from '../../demo/layout';
import { paintScreen, type Screen } from '../../demo/paint-phone';
import { TapscopeError } from '../../errors';
import { sameSize, type Size } from '../../geometry';
import { decoderConfigOf } from '../h264';
import { readFrames } from '../media';
import type { Source } from '../source';

const LARGEST = { width: 1280, height: 1280 };
export const BACKDROP = '#101216';
/** The last screenshot comes at the very end, and needs time to be seen. */
export const TAIL_MS = 1000;

/** Each size that the stored video has. */
export async function videoSizes(source: Source): Promise<Size[]> {
  const sizes: Size[] = [];
  for (const piece of source.recording.video.filter(({ isKey }) => isKey)) {
    const config = (await readFrames(source, piece))[0]?.config;
    const { codedWidth: width, codedHeight: height } = config ? decoderConfigOf(config) : {};
    if (width && height && !sizes.some((size) => sameSize(size, { width, height }))) sizes.push({ width, height });
  }
  return sizes;
}

/** The size of each step's screenshot, for a video that is made of those. */
export async function screenshotSizes(source: Source, host: MediaHost): Promise<Size[]> {
  const sizes: Size[] = [];
  for (const file of new Set(source.recording.steps.flatMap(({ before, after }) => (after ?? before)?.picture ?? []))) {
    const picture = await host.decodePicture(await source.read(file));
    sizes.push(picture.size);
    picture.close?.();
  }
  if (sizes.length > 0) return sizes;
  throw new TapscopeError('no-video', 'This recording has no picture at all. Export it as a web page.');
}

/** A size that holds each of these. Its sides are even, as H.264 needs. */
export function stageOf(sizes: Size[]): Size {
  const side = (name: keyof Size): number =>
    2 * Math.round(Math.max(...sizes.map((size) => fitted(size, LARGEST)[name])) / 2);
  return { width: side('width'), height: side('height') };
}

/** Paints a screen in the middle of the stage. */
export function paintUncut(context: Context, screen: Screen, stage: Size): void {
  const size = typeof screen.picture === 'string' ? stage : fitted(screen.picture.size, stage);
  context.save();
  context.fillStyle = BACKDROP;
  context.fillRect(0, 0, stage.width, stage.height);
  context.translate((stage.width - size.width) / 2, (stage.height - size.height) / 2);
  paintScreen(context, screen, size);
  context.restore();
}
