/** `[x, y]`, in display pixels unless the name that holds it says otherwise. */
export type Point = readonly [x: number, y: number];

/** As in Android's Rect, the right and bottom edges lie outside. */
export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

export interface Size {
  width: number;
  height: number;
}

export function widthOf(bounds: Bounds): number {
  return Math.max(0, bounds[2] - bounds[0]);
}

export function heightOf(bounds: Bounds): number {
  return Math.max(0, bounds[3] - bounds[1]);
}

/** Zero for empty and inverted bounds. */
export function areaOf(bounds: Bounds): number {
  return widthOf(bounds) * heightOf(bounds);
}

export function centreOf(bounds: Bounds): Point {
  return [Math.floor((bounds[0] + bounds[2]) / 2), Math.floor((bounds[1] + bounds[3]) / 2)];
}

export function containsPoint(bounds: Bounds, point: Point): boolean {
  return point[0] >= bounds[0] && point[0] < bounds[2] && point[1] >= bounds[1] && point[1] < bounds[3];
}

export function intersect(a: Bounds, b: Bounds): Bounds {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function isLandscape(size: Size): boolean {
  return size.width > size.height;
}

/**
 * The one conversion between display, video and canvas pixels. The axes scale apart because encoders round each side
 * on its own: a 1080x2340 display arrives as 592x1280 video.
 */
export function scaleBetween(from: Size, to: Size): { x: number; y: number } {
  return { x: to.width / from.width, y: to.height / from.height };
}

/** The whole pixel of `to` under a point of `from`, kept inside `to`. */
export function mapPoint(point: Point, from: Size, to: Size): Point {
  const scale = scaleBetween(from, to);
  const clamp = (value: number, length: number): number => Math.min(length - 1, Math.max(0, Math.floor(value)));
  return [clamp(point[0] * scale.x, to.width), clamp(point[1] * scale.y, to.height)];
}

/** The clear space between two boxes, across and down. Zero on an axis where they touch or overlap. */
export function gapBetween(a: Bounds, b: Bounds): Point {
  const [left, top, right, bottom] = intersect(a, b);
  return [Math.max(0, left - right), Math.max(0, top - bottom)];
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

/** Rounded, because a layout rounds a size in dp to whole pixels. */
export function toDp(px: number, densityDpi: number): number {
  return Math.round((px * 160) / densityDpi);
}

export function dpToPx(dp: number, { densityDpi }: { densityDpi: number }): number {
  return Math.round((dp * densityDpi) / 160);
}

export function overlaps(a: Bounds, b: Bounds): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

export function sameBounds(a: Bounds, b: Bounds): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];
}

/** How much of `whole` lies inside `part`, from 0 to 1. */
export function shareOf(whole: Bounds, part: Bounds): number {
  return areaOf(intersect(whole, part)) / (areaOf(whole) || 1);
}

export function unionOf(boxes: Bounds[]): Bounds | undefined {
  const [first] = boxes;
  if (!first) return undefined;
  return boxes.reduce(
    (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])],
    first,
  );
}

export function onSameRow(a: Bounds, b: Bounds): boolean {
  return heightOf(intersect(a, b)) > Math.min(heightOf(a), heightOf(b)) / 2;
}

export function thicknessOf(box: Bounds): number {
  return Math.min(widthOf(box), heightOf(box));
}

export function boundsOf({ width, height }: Size): Bounds {
  return [0, 0, width, height];
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}
