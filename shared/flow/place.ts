// A flow's places, as pixels of one display.
import type { Surface } from '../device/finger';
import { dpToPx, type Point } from '../geometry';
import type { FlowStepOf, Place } from './flow';

/** A swipe that begins nearer an edge than this means Back, Home or the notification shade. */
const EDGE_DP = 24;

const lengthsOf = ({ size }: Surface): Point => [size.width, size.height];
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export function pointOf(place: Place, surface: Surface): Point {
  const along = (axis: 0 | 1): number => {
    const [offset, length] = [place[axis], lengthsOf(surface)[axis]];
    const pixels = typeof offset === 'number' ? (length * offset) / 100 : dpToPx(parseInt(offset), surface);
    return clamp(Math.round(pixels < 0 ? length + pixels : pixels), 0, length - 1);
  };
  return [along(0), along(1)];
}

/** Where the finger of a `swipe_at` comes down and lifts. One that goes `by` a distance begins early enough to fit. */
export function pathOf({ from, to, by }: FlowStepOf<'swipe_at'>, surface: Surface): { from: Point; to: Point } {
  const start = pointOf(from, surface);
  if (!by) return { from: start, to: pointOf(to ?? from, surface) };
  const along = (axis: 0 | 1): [start: number, end: number] => {
    const [travel, last] = [dpToPx(parseInt(by[axis]), surface), lengthsOf(surface)[axis] - 1];
    const edge = dpToPx(EDGE_DP, surface);
    const fitting = clamp(start[axis], -travel, last - travel);
    const begin = fitting === start[axis] ? fitting : clamp(fitting, edge, last - edge);
    return [begin, clamp(begin + travel, 0, last)];
  };
  const [x, y] = [along(0), along(1)];
  return { from: [x[0], y[0]], to: [x[1], y[1]] };
}
