import { distanceBetween, heightOf, scaleBetween, type Size, widthOf } from '../../shared/geometry';
import { showsFinger } from '../mirror/touch-point';
import type { Mark, Scene } from './scenes';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const MARK_COLOR = '#ff2d6f';

function paintMark(context: Context, { path, node, display }: Mark, size: Size): void {
  const [from, to] = path;
  if (!from) return;
  const scale = scaleBetween(display, size);
  const unit = Math.min(display.width, display.height) / 100;
  context.save();
  context.scale(scale.x, scale.y);
  Object.assign(context, {
    strokeStyle: MARK_COLOR,
    lineWidth: unit * 0.7,
    lineCap: 'round',
  });
  if (node && !to) {
    const { bounds } = node;
    const gap = unit * 0.6;
    context.strokeRect(bounds[0] - gap, bounds[1] - gap, widthOf(bounds) + 2 * gap, heightOf(bounds) + 2 * gap);
  }
  context.beginPath();
  if (showsFinger(path, node)) context.arc(...from, unit * (to ? 2 : 5), 0, 2 * Math.PI);
  if (to) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    for (const [turn, length] of [
      [0, distanceBetween(from, to)],
      [0.5, unit * 5],
      [-0.5, unit * 5],
    ] as const) {
      context.moveTo(...to);
      context.lineTo(to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn));
    }
  }
  context.stroke();
  context.restore();
}

export function fitted({ width, height }: Size, within: Size): Size {
  const scale = Math.min(within.width / width, within.height / height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** Fills `size`, from the context's origin, with a scene's picture and its mark. */
export function paintScene(context: Context, { picture, mark }: Scene, size: Size): void {
  context.imageSmoothingQuality = 'medium';
  if (picture) context.drawImage(picture.image, 0, 0, size.width, size.height);
  if (mark) paintMark(context, mark, size);
}
