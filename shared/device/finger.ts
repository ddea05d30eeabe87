import type { CaptureFacts } from '../capture/capture';
import {
  areaOf,
  type Bounds,
  centreOf,
  dpToPx,
  heightOf,
  intersect,
  type Point,
  type Size,
  widthOf,
} from '../geometry';
import type { Direction, PhoneAction, Zoom } from './actions';

/** A swipe that begins nearer an edge than this means Back, Home or the notification shade. */
const EDGE_DP = 48;
/** Of the region's length. The rest overlaps with what showed before, so that no row is skipped. */
const TRAVEL = 0.6;
/** How far from the middle a pinching finger starts and ends, as shares of the area. */
const PINCH = { near: 0.15, far: 0.35 };
/** Android's own sliders leave this much at each end for the thumb. */
const TRACK_INSET_DP = 16;
/** A usual phone's shorter side, for a display whose density is not told. */
const USUAL_WIDTH_DP = 400;

/** The facts about a display that decide where a finger goes. */
export interface Surface {
  size: Size;
  densityDpi: number;
  keyboard: { shown: boolean; bounds?: Bounds };
  /** The language runs right to left, and so do sliders. */
  rightToLeft?: boolean;
}

export function surfaceOf(size: Size, facts: CaptureFacts = {}): Surface {
  const { densityDpi = (Math.min(size.width, size.height) * 160) / USUAL_WIDTH_DP } = facts;
  const keyboard = { shown: facts.keyboardShown ?? false, bounds: facts.keyboardBounds };
  return { size, densityDpi, keyboard, rightToLeft: facts.rightToLeft };
}

/** Where the finger comes down, and for a swipe where it lifts. Empty for an action that touches nothing. */
export function fingerPathOf(action: PhoneAction, surface: Surface): Point[] {
  if ('point' in action) return [action.point];
  if ('from' in action) return [action.from, action.to];
  if ('slider' in action) return [pointOnSlider(action.slider, action.percent, surface)];
  if (action.type === 'pinch') return pinchPaths(action.area, action.zoom, surface)[0];
  if (action.type === 'read') return action.region ? scrollPath(action.region, 'down', surface) : [];
  return 'region' in action ? scrollPath(action.region, action.direction, surface) : [];
}

/** The path of each finger, which is two for a pinch. */
export function fingerPathsOf(action: PhoneAction, surface: Surface): Point[][] {
  return action.type === 'pinch' ? pinchPaths(action.area, action.zoom, surface) : [fingerPathOf(action, surface)];
}

type Path = [from: Point, to: Point];

/** Along the area's diagonal, since Android takes fingers for a pinch only while they are some 27 mm apart. */
export function pinchPaths(area: Bounds, zoom: Zoom, surface: Surface): [Path, Path] {
  const edge = dpToPx(EDGE_DP, surface);
  const { width, height } = surface.size;
  const room = clearOf(intersect(area, [edge, edge, width - edge, height - edge]), keyboardArea(surface));
  const [x, y] = centreOf(room);
  const pathOf = (side: number): Path => {
    const at = (share: number): Point => [
      Math.round(x + side * share * widthOf(room)),
      Math.round(y + side * share * heightOf(room)),
    ];
    return zoom === 'in' ? [at(PINCH.near), at(PINCH.far)] : [at(PINCH.far), at(PINCH.near)];
  };
  return [pathOf(-1), pathOf(1)];
}

/** A slider that is taller than it is wide grows upwards, in any language. */
function trackOf(slider: Bounds, surface: Surface): { vertical: boolean; length: number; inset: number } {
  const vertical = heightOf(slider) > widthOf(slider);
  const length = vertical ? heightOf(slider) : widthOf(slider);
  return { vertical, length, inset: Math.min(dpToPx(TRACK_INSET_DP, surface), length / 4) };
}

/** Where a finger at this point leaves a slider. */
export function percentOnSlider(slider: Bounds, [x, y]: Point, surface: Surface): number {
  const { vertical, length, inset } = trackOf(slider, surface);
  const along = vertical ? slider[3] - y : surface.rightToLeft ? slider[2] - x : x - slider[0];
  return Math.round(Math.min(100, Math.max(0, ((along - inset) / (length - 2 * inset)) * 100)));
}

export function pointOnSlider(slider: Bounds, percent: number, surface: Surface): Point {
  const { vertical, length, inset } = trackOf(slider, surface);
  // Anywhere in the inset gives the end of the range, so the ends are aimed well into it.
  const beyond = percent <= 0 ? -inset * 0.75 : percent >= 100 ? inset * 0.75 : 0;
  const along = Math.round(inset + ((length - 2 * inset) * Math.min(100, Math.max(0, percent))) / 100 + beyond);
  const [x, y] = centreOf(slider);
  return vertical ? [x, slider[3] - along] : [surface.rightToLeft ? slider[2] - along : slider[0] + along, y];
}

/** Clear of the display's edges and the keyboard. Where that leaves no room, both ends are one point. */
export function scrollPath(region: Bounds, direction: Direction, surface: Surface): [from: Point, to: Point] {
  const { width, height } = surface.size;
  const vertical = direction === 'up' || direction === 'down';
  const edge = dpToPx(EDGE_DP, surface);
  const inner = intersect(region, vertical ? [0, edge, width, height - edge] : [edge, 0, width - edge, height]);
  const area = clearOf(inner, keyboardArea(surface));
  const length = areaOf(area) && (vertical ? heightOf : widthOf)(area);
  const half = Math.round((length * TRAVEL) / 2) * (direction === 'down' || direction === 'right' ? 1 : -1);
  const [x, y] = centreOf(area);
  const at = (offset: number): Point => (vertical ? [x, y + offset] : [x + offset, y]);
  return [at(half), at(-half)];
}

/** Where a touch would press a key. A keyboard whose place is not told is taken to fill the lower half. */
export function keyboardArea({ keyboard, size }: Surface): Bounds | undefined {
  if (!keyboard.shown) return undefined;
  const bounds = keyboard.bounds ?? [0, Math.floor(size.height / 2), size.width, size.height];
  return areaOf(bounds) > 0 ? bounds : undefined;
}

/** The larger of the parts of `area` above and below the keyboard. */
function clearOf(area: Bounds, keyboard: Bounds | undefined): Bounds {
  if (!keyboard || areaOf(intersect(area, keyboard)) === 0) return area;
  const above: Bounds = [area[0], area[1], area[2], keyboard[1]];
  const below: Bounds = [area[0], keyboard[3], area[2], area[3]];
  return areaOf(below) > areaOf(above) ? below : above;
}
