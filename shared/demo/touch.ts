import { fingerPathsOf, surfaceOf } from '../device/finger';
import { type Bounds, heightOf, type Point, type Size } from '../geometry';
import type { WholeStep } from '../recording/source';

/** Where a step touched the screen, in display pixels. */
export interface Touch {
  /** For each finger, where it came down and, if it moved, where it lifted. */
  paths: Point[][];
  /** The control that a finger which did not move was aimed at. */
  bounds?: Bounds;
  /** A control's outline does not say where it landed: there is no control, or it was aimed at a part of one. */
  isByPlace: boolean;
  display: Size;
}

/** A control shorter than this share of the display is a button or a row, which does the same wherever a hand lands on it. */
const BUTTON_SHARE = 0.2;

export function touchOf({ turn: { step, proposal }, before }: Pick<WholeStep, 'turn' | 'before'>): Touch | undefined {
  if (!proposal) return undefined;
  const { action, node, display } = proposal;
  const paths = fingerPathsOf(action, surfaceOf(display, before?.facts)).filter((path) => path.length > 0);
  if (paths.length === 0) return undefined;
  const [from, to] = paths[0]!;
  const isOnButton =
    (step?.type === 'tap' || step?.type === 'long_press') &&
    node &&
    heightOf(node.bounds) < display.height * BUTTON_SHARE;
  const isByPlace = !isOnButton && from?.join() !== node?.tap.join();
  return { paths, bounds: to ? undefined : node?.bounds, isByPlace, display };
}
