import { areaOf, type Bounds, centreOf, containsPoint, type Point, sameBounds, shareOf } from '../../geometry';
import { encloses, findWithin, isControl, related, type View } from '../view';
import { obstructionsOf } from './covered';
import { freePieces, freePoint } from './free-space';
import { shownBox, type Stack } from './stack';

export interface Aim {
  tap: Point;
  /** Its own child controls leave no room to tap it. */
  filled: boolean;
  /** Controls in the same place, where the capture does not tell which is on top. */
  rivals: View[];
  exposed?: Bounds;
}

/** Whether it is unclear which control is on top, as with two rows. An icon on a field or a map plainly is on top. */
function areRivals(a: View, b: View): boolean {
  const [small, large] = areaOf(a.box) <= areaOf(b.box) ? [a, b] : [b, a];
  if (shareOf(shownBox(small), shownBox(large)) < 0.5) return false;
  if (areaOf(small.box) >= 0.2 * areaOf(large.box)) return true;
  const isInTheWay = (part: View): boolean =>
    part !== large && part.phrases.length > 0 && containsPoint(part.box, centreOf(small.box));
  return large.textCount < 50 && findWithin(large, isInTheWay) !== undefined;
}

/** Where to touch a view: clear of everything if there is room, and else of whatever would win the touch. */
export function aimAt(view: View, stack: Stack): Aim {
  const box = shownBox(view);
  const hidden = obstructionsOf(view, stack).map((obstruction) => obstruction.box);
  const fallback = freePoint(box, hidden) ?? centreOf(box);
  const [piece] = view.role === 'list' ? freePieces(box, hidden) : [];
  const exposed = piece && !sameBounds(piece, view.raw.bounds) ? piece : undefined;
  if (!isControl(view)) return { tap: fallback, filled: false, rivals: [], exposed };

  const around = stack.controlsAround(view).filter((other) => !other.cover);
  const children = around.filter((other) => encloses(view, other)).map(shownBox);
  const unsure = around.filter((other) => !related(view, other) && stack.compare(other, view) === 0);
  const likelyOver = unsure.filter((other) => stack.guess(other, view) > 0);
  const certain = [...hidden, ...children];
  const own = freePoint(box, certain);
  const tap =
    own &&
    (freePoint(box, [...certain, ...unsure.map(shownBox), ...stack.bars]) ??
      freePoint(box, [...certain, ...likelyOver.map(shownBox), ...stack.bars]) ??
      freePoint(box, [...certain, ...likelyOver.map(shownBox)]));
  const isRival = (other: View): boolean =>
    !stack.scrims.has(other) && !stack.scrims.has(view) && (!tap ? likelyOver.includes(other) : areRivals(view, other));
  const rivals = unsure.slice(0, 8).filter(isRival);
  return {
    tap: tap ?? own ?? fallback,
    filled: !own,
    rivals: rivals.length > 0 ? rivals : stack.rivalPagesOf(view),
    exposed,
  };
}
