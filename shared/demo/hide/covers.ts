import { type Bounds, isLandscape, scaleBetween, type Size } from '../../geometry';
import type { MediaHost } from '../host';
import { COLORS } from '../style';

/** The boxes to cover on one screen, in the pixels of its display. */
export interface Covers {
  boxes: Bounds[];
  display: Size;
}

/** A screenshot with solid boxes painted on it. There is none if it is turned another way than a tree, whose boxes then tell nothing. */
export async function withCovers(png: Uint8Array, all: Covers[], host: MediaHost): Promise<Uint8Array | undefined> {
  const bitmap = await host.decodePicture(png);
  const { size } = bitmap;
  const canvas = host.createCanvas(size);
  canvas.context.drawImage(bitmap.image, 0, 0, size.width, size.height);
  bitmap.close?.();
  if (all.some(({ display }) => isLandscape(display) !== isLandscape(size))) return undefined;
  canvas.context.fillStyle = COLORS.cover;
  for (const { boxes, display } of all) {
    const { x, y } = scaleBetween(display, size);
    // Rounded outwards, so that no edge of what is under them shows.
    for (const box of boxes) {
      const [left, top] = [Math.floor(box[0] * x), Math.floor(box[1] * y)];
      canvas.context.fillRect(left, top, Math.ceil(box[2] * x) - left, Math.ceil(box[3] * y) - top);
    }
  }
  return canvas.encode('png');
}
