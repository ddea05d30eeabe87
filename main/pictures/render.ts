import type { Canvas } from '@napi-rs/canvas';
import type { Picture } from '../../shared/agent/ports';
import { TapscopeError } from '../../shared/errors';
import { areaOf, boundsOf, heightOf, intersect, scaleBetween, widthOf } from '../../shared/geometry';

/** A picture, cropped, and shrunk until its long side is at most `maxSidePx` display pixels. */
export async function renderPicture({ png, display, crop }: Picture, maxSidePx: number): Promise<Canvas> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(png.buffer, png.byteOffset, png.byteLength));
  const whole = boundsOf(display);
  const region = intersect(crop ?? whole, whole);
  if (areaOf(region) === 0) throw new TapscopeError('invalid-step', 'That region lies outside the picture.');
  const [width, height] = [widthOf(region), heightOf(region)];
  const shrink = Math.min(1, maxSidePx / Math.max(width, height));
  const canvas = createCanvas(Math.max(1, Math.round(width * shrink)), Math.max(1, Math.round(height * shrink)));
  const { x, y } = scaleBetween(display, image);
  const context = canvas.getContext('2d');
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, region[0] * x, region[1] * y, width * x, height * y, 0, 0, canvas.width, canvas.height);
  return canvas;
}
