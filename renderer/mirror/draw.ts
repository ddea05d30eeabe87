import type { Proposal } from '../../shared/agent/steps/proposal';
import { fingerPathsOf, type Surface } from '../../shared/device/finger';
import { type Bounds, heightOf, type Point, widthOf } from '../../shared/geometry';
import { type Box, INK } from './boxes';
import { showsFinger } from './touch-point';
import type { Viewport } from './viewport';

const TAG_HEIGHT_PX = 11;
const MARKER_PX = 3;
const RING_PX = 16;

function onPane([x, y]: Point, { left, top, scale }: Viewport): [number, number] {
  return [left + x * scale, top + y * scale];
}

function rectOf(bounds: Bounds, viewport: Viewport): [x: number, y: number, width: number, height: number] {
  return [
    ...onPane([bounds[0], bounds[1]], viewport),
    widthOf(bounds) * viewport.scale,
    heightOf(bounds) * viewport.scale,
  ];
}

/** Lines and tags keep their size on the pane at any zoom. A line lies just inside its bounds. */
export function drawBoxes(
  context: CanvasRenderingContext2D,
  boxes: Box[],
  viewport: Viewport,
  lineWidth: number,
): void {
  const alpha = context.globalAlpha;
  context.save();
  context.textBaseline = 'middle';
  for (const { bounds, ink, fill, isDashed, caption, lineWidth: line = lineWidth } of boxes) {
    context.lineWidth = line;
    const [x, y, width, height] = rectOf(bounds, viewport);
    context.strokeStyle = context.fillStyle = ink;
    context.globalAlpha = alpha * (fill ?? 0);
    if (fill) context.fillRect(x, y, width, height);
    context.globalAlpha = alpha * (isDashed ? 0.7 : 1);
    context.setLineDash(isDashed ? [3, 3] : []);
    context.strokeRect(x + line / 2, y + line / 2, width - line, height - line);
    if (caption) drawCaption(context, caption, [x, y, width, height]);
  }
  context.globalAlpha = alpha;
  context.font = '600 8.5px system-ui, sans-serif';
  for (const { bounds, ink, tag } of boxes) {
    if (!tag) continue;
    const [x, top, width, height] = rectOf(bounds, viewport);
    // A tag too large for its box would hide the label or the neighbours. Zooming in brings it back.
    const tagWidth = context.measureText(tag).width + 5;
    const isCramped = tagWidth > width + 6 || (height < 2.4 * TAG_HEIGHT_PX && tagWidth > width / 3);
    if (isCramped && lineWidth === 1) continue;
    const lift = isCramped ? TAG_HEIGHT_PX : height < 4 * TAG_HEIGHT_PX ? TAG_HEIGHT_PX / 2 : 0;
    const y = Math.max(viewport.top, top - lift);
    const tagX = Math.max(viewport.left, x + width - tagWidth);
    context.fillStyle = ink;
    context.fillRect(tagX, y, tagWidth, TAG_HEIGHT_PX);
    context.fillStyle = '#fff';
    context.fillText(tag, tagX + 2.5, y + TAG_HEIGHT_PX / 2 + 0.5);
  }
  for (const { bounds, ink, number } of boxes)
    if (number) drawNumber(context, number, ink, rectOf(bounds, viewport), viewport);
  context.restore();
}

/** At the box's top left corner, and mostly outside it, so that it hides little of the words. */
function drawNumber(
  context: CanvasRenderingContext2D,
  number: number,
  ink: string,
  [left, top]: [number, number, number, number],
  viewport: Viewport,
): void {
  const width = Math.max(TAG_HEIGHT_PX, context.measureText(String(number)).width + 4);
  const [x, y] = [Math.max(viewport.left, left - width + 4), Math.max(viewport.top, top - 5)];
  context.fillStyle = ink;
  context.beginPath();
  context.roundRect(x, y, width, TAG_HEIGHT_PX, TAG_HEIGHT_PX / 2);
  context.fill();
  context.fillStyle = '#fff';
  context.textAlign = 'center';
  context.fillText(String(number), x + width / 2, y + TAG_HEIGHT_PX / 2 + 0.5);
}

function drawCaption(context: CanvasRenderingContext2D, text: string, rect: [number, number, number, number]): void {
  const [x, y, , height] = rect;
  context.save();
  context.beginPath();
  context.rect(...rect);
  context.clip();
  context.fillStyle = '#7d8698';
  context.font = `${Math.max(7, Math.min(11, height * 0.75))}px system-ui, sans-serif`;
  context.fillText(text.slice(0, 120), x + 2, y + height / 2);
  context.restore();
}

/** Marks a step: an outline around its control, and a swipe's path. Nothing is filled, so that the label can be read. */
export function drawStep(
  context: CanvasRenderingContext2D,
  { node, action }: Proposal,
  surface: Surface,
  viewport: Viewport,
): void {
  context.save();
  context.fillStyle = INK.target;
  context.beginPath();
  if (node) context.roundRect(...outlineOf(node.bounds, viewport), 3);
  const arrows: [Point, Point][] = [];
  for (const path of fingerPathsOf(action, surface)) {
    const [start, end] = path.map((point) => onPane(point, viewport));
    if (start && (showsFinger(path, node) || action.type === 'double_tap')) {
      const radius = end ? 4 : RING_PX;
      context.moveTo(start[0] + radius, start[1]);
      context.arc(...start, radius, 0, 2 * Math.PI);
    }
    if (start && end) {
      context.moveTo(...start);
      context.lineTo(...end);
      arrows.push([start, end]);
    }
  }
  // The pale edge sets it off from an app of the same colour.
  Object.assign(context, { strokeStyle: '#ffffffcc', lineWidth: MARKER_PX + 2 }).stroke();
  Object.assign(context, { strokeStyle: INK.target, lineWidth: MARKER_PX }).stroke();
  for (const arrow of arrows) drawArrowHead(context, ...arrow);
  context.restore();
}

/** Just outside the bounds, except at the edge of the picture, where it would be cut off. */
function outlineOf(bounds: Bounds, viewport: Viewport): [x: number, y: number, width: number, height: number] {
  const [x, y, width, height] = rectOf(bounds, viewport);
  const edge = MARKER_PX / 2;
  const left = Math.max(viewport.left + edge, x - MARKER_PX);
  const top = Math.max(viewport.top + edge, y - MARKER_PX);
  const right = Math.min(viewport.left + viewport.width - edge, x + width + MARKER_PX);
  const bottom = Math.min(viewport.top + viewport.height - edge, y + height + MARKER_PX);
  return [left, top, right - left, bottom - top];
}

function drawArrowHead(context: CanvasRenderingContext2D, from: Point, to: Point): void {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  context.beginPath();
  for (const turn of [0, 2.2, -2.2])
    context.lineTo(to[0] + 9 * Math.cos(angle + turn), to[1] + 9 * Math.sin(angle + turn));
  context.fill();
}
