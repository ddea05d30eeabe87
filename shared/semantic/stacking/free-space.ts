import { areaOf, type Bounds, centreOf, containsPoint, overlaps, type Point, thicknessOf } from '../../geometry';

/** A thinner gap between controls is rounding or a divider, and no place to aim at. */
const MIN_GAP_PX = 12;
const MAX_PIECES = 24;

function cut(piece: Bounds, hole: Bounds): Bounds[] {
  const [left, top, right, bottom] = piece;
  return [
    [left, top, right, hole[1]],
    [left, hole[3], right, bottom],
    [left, top, hole[0], bottom],
    [hole[2], top, right, bottom],
  ];
}

/** The rectangles of a box that no obstacle touches, roomiest first. They may overlap one another. */
export function freePieces(box: Bounds, obstacles: Bounds[]): Bounds[] {
  const minPx = Math.max(1, Math.min(MIN_GAP_PX, thicknessOf(box)));
  let pieces = areaOf(box) > 0 ? [box] : [];
  for (const obstacle of obstacles) {
    if (!pieces.some((piece) => overlaps(piece, obstacle))) continue;
    pieces = pieces
      .flatMap((piece) => (overlaps(piece, obstacle) ? cut(piece, obstacle) : [piece]))
      .filter((piece) => thicknessOf(piece) >= minPx)
      .sort((a, b) => thicknessOf(b) - thicknessOf(a) || areaOf(b) - areaOf(a))
      .slice(0, MAX_PIECES);
  }
  return pieces;
}

/** The centre when it is well clear of every obstacle, and otherwise the middle of the roomiest free piece. */
export function freePoint(box: Bounds, obstacles: Bounds[]): Point | undefined {
  if (areaOf(box) === 0) return undefined;
  const centre = centreOf(box);
  const margin = Math.min(2 * MIN_GAP_PX, thicknessOf(box) / 4);
  const isNear = (obstacle: Bounds): boolean =>
    containsPoint([obstacle[0] - margin, obstacle[1] - margin, obstacle[2] + margin, obstacle[3] + margin], centre);
  if (!obstacles.some(isNear)) return centre;
  const [piece] = freePieces(box, obstacles);
  return piece && centreOf(piece);
}
