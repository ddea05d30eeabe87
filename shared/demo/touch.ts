import { fingerPathsOf, surfaceOf } from '../device/finger';
import type { Bounds, Point, Size } from '../geometry';
import type { WholeStep } from '../recording/source';

/** Where a step touched the screen, in display pixels. */
export interface Touch {
  /** For each finger, where it came down and, if it moved, where it lifted. */
  paths: Point[][];
  /** The control that a finger which did not move was aimed at. */
  bounds?: Bounds;
  /** It landed on no control, or elsewhere on one than a plain tap does. */
  isByPlace: boolean;
  display: Size;
}

export function touchOf({ turn: { proposal }, before }: Pick<WholeStep, 'turn' | 'before'>): Touch | undefined {
  if (!proposal) return undefined;
  const { action, node, display } = proposal;
  const paths = fingerPathsOf(action, surfaceOf(display, before?.facts)).filter((path) => path.length > 0);
  if (paths.length === 0) return undefined;
  const [from, to] = paths[0]!;
  return { paths, bounds: to ? undefined : node?.bounds, isByPlace: from?.join() !== node?.tap.join(), display };
}
