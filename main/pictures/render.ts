import type { Canvas } from '@napi-rs/canvas';
import type { Picture } from '../../shared/model/messages';
import { TapscopeError } from '../../shared/errors';
import { areaOf, boundsOf, heightOf, intersect, scaleBetween, type Size, widthOf } from '../../shared/geometry';

/** A picture, cropped, and drawn at `size`. A number is the most pixels that its long side may have. */
export async function renderPicture({ png, display, crop }: Picture, size: number | Size): Promise<Canvas> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(png.buffer, png.byteOffset, png.byteLength));
  const whole = boundsOf(display);
  const region = intersect(crop ?? whole, whole);
  if (areaOf(region) === 0) throw new TapscopeError('invalid-step', 'That region lies outside the picture.');
  const [width, height] = [widthOf(region), heightOf(region)];
  const drawn = typeof size === 'number' ? shrinkTo(size, { width, height }) : size;
  const canvas = createCanvas(drawn.width, drawn.height);
  const { x, y } = scaleBetween(display, image);
  const context = canvas.getContext('2d');
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, region[0] * x, region[1] * y, width * x, height * y, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function shrinkTo(maxSidePx: number, { width, height }: Size): Size {
  const shrink = Math.min(1, maxSidePx / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * shrink)), height: Math.max(1, Math.round(height * shrink)) };
}
