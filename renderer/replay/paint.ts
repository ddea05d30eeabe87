import { distanceBetween, heightOf, scaleBetween, type Size, widthOf } from '../../shared/geometry';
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
    fillStyle: `${MARK_COLOR}55`,
    lineWidth: unit * 0.7,
    lineCap: 'round',
  });
  if (node && !to) context.strokeRect(node.bounds[0], node.bounds[1], widthOf(node.bounds), heightOf(node.bounds));
  context.beginPath();
  context.arc(...from, unit * 3.6, 0, 2 * Math.PI);
  context.fill();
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
