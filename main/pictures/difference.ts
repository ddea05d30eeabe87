import type { Picture } from '../../shared/model/messages';
import { renderPicture } from './render';

const COMPARED_SIDE_PX = 480;
/** Summed over red, green and blue. Less than this is dithering or compression. */
const NOTICEABLE = 24;

/** The share of pixels that differ, from 0 to 1. */
export async function differenceOf(before: Picture, after: Picture): Promise<number> {
  if (before.display.width !== after.display.width || before.display.height !== after.display.height) return 1;
  const [a, b] = await Promise.all([pixelsOf(before), pixelsOf(after)]);
  const apart = (at: number): number => Math.abs((a[at] ?? 0) - (b[at] ?? 0));
  let differing = 0;
  for (let at = 0; at < a.length; at += 4) if (apart(at) + apart(at + 1) + apart(at + 2) > NOTICEABLE) differing++;
  return differing / (a.length / 4);
}

async function pixelsOf(picture: Picture): Promise<Uint8ClampedArray> {
  const canvas = await renderPicture(picture, COMPARED_SIDE_PX);
  return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
}
