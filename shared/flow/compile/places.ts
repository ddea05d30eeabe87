import type { Surface } from '../../device/finger';
import type { Point } from '../../geometry';
import type { Dp, Place } from '../flow';

/** Android keeps swipes that begin this near an edge for Back and Home. */
const SYSTEM_EDGE_DP = 24;
const SYSTEM_SWIPE_DP = 48;
/** What lies within this of an edge, such as a floating button, is laid out from that edge. */
const ANCHORED_DP = 120;

const inDp = (pixels: number, surface: Surface): number => Math.round((pixels * 160) / surface.densityDpi);

export function shareOf([x, y]: Point, { size }: Surface): Place {
  return [Math.round((x / size.width) * 100), Math.round((y / size.height) * 100)];
}

/** Where a tap goes on any display: in dp from an edge that it is near, and else by its share of the display. */
export function placeOf(point: Point, surface: Surface): Place {
  const along = (axis: 0 | 1, length: number): Place[number] => {
    const [near, far] = [inDp(point[axis], surface), inDp(length - point[axis], surface)];
    if (Math.min(near, far) > ANCHORED_DP) return shareOf(point, surface)[axis];
    return near <= far ? `${near}dp` : `${-Math.max(1, far)}dp`;
  };
  return [along(0, surface.size.width), along(1, surface.size.height)];
}

export function travelOf(from: Point, to: Point, surface: Surface): [x: Dp, y: Dp] {
  return [`${inDp(to[0] - from[0], surface)}dp`, `${inDp(to[1] - from[1], surface)}dp`];
}

/** The key that a swipe in from an edge stands for, under gesture navigation. */
export function systemKeyOf(from: Point, to: Point, surface: Surface): 'back' | 'home' | undefined {
  const [dx, dy] = [inDp(to[0] - from[0], surface), inDp(to[1] - from[1], surface)];
  const isAtEdge = (pixels: number): boolean => inDp(pixels, surface) < SYSTEM_EDGE_DP;
  const goes = (inward: number, across: number): boolean => inward >= Math.max(SYSTEM_SWIPE_DP, Math.abs(across));
  if (isAtEdge(surface.size.height - from[1]) && goes(-dy, dx)) return 'home';
  const isBack = (isAtEdge(from[0]) && goes(dx, dy)) || (isAtEdge(surface.size.width - from[0]) && goes(-dx, dy));
  return isBack ? 'back' : undefined;
}
