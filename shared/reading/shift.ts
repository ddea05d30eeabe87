import { type Bounds, sameBounds } from '../geometry';
import type { Frame, Piece } from './pieces';

/** Rounding moves an edge by this much. */
const SLACK_PX = 2;

/** How far a list's content moved up between two frames. */
export interface Shift {
  px: number;
  /** `alike`: several distances fit, since the rows are the same. `lost`: the frames have nothing in common. */
  doubt?: 'alike' | 'lost';
}

/** Whether a box, moved up by `px`, lies over another. Either may be cut by the list's edge. */
export function liesOver(earlier: Bounds, later: Bounds, px: number): boolean {
  const shared = Math.min(earlier[3] - px, later[3]) - Math.max(earlier[1] - px, later[1]);
  return shared > 0 && earlier[0] < later[2] && later[0] < earlier[2];
}

export function isSamePiece(earlier: Piece, later: Piece, px: number): boolean {
  return earlier.text === later.text && liesOver(earlier.box, later.box, px);
}

export function staysPut(earlier: Piece, later: Piece): boolean {
  return earlier.text === later.text && sameBounds(earlier.box, later.box);
}

export function isSameFrame(a: Frame, b: Frame): boolean {
  const [first, second] = [a.items.flat(), b.items.flat()];
  return first.length === second.length && first.every((piece, at) => staysPut(piece, second[at]!));
}

/**
 * Measures the shift by the texts that both frames show. A swipe moves a list by about `expectedPx`, which decides only
 * where the texts leave doubt.
 */
export function measureShift(before: Frame, after: Frame, expectedPx: number): Shift {
  if (isSameFrame(before, after)) return { px: 0 };
  const [earlier, later] = [before.items.flat(), after.items.flat()];
  const timesIn = (pieces: Piece[], text: string): number => pieces.filter((piece) => piece.text === text).length;
  const times = new Map(later.map(({ text }) => [text, Math.max(timesIn(earlier, text), timesIn(later, text))]));
  const distances = new Set<number>();
  for (const b of later) {
    for (const a of earlier.filter(({ text }) => text === b.text)) {
      // An edge that the list cuts says nothing.
      if (a.box[1] > before.viewport[1] && b.box[1] > after.viewport[1]) distances.add(a.box[1] - b.box[1]);
      else if (a.box[3] < before.viewport[3] && b.box[3] < after.viewport[3]) distances.add(a.box[3] - b.box[3]);
    }
  }

  const fits = [...distances]
    .filter((px) => px >= 0)
    .map((px) => {
      const shared = later.filter(({ box }) => box[1] + px < before.viewport[3] - SLACK_PX);
      const found = shared.filter((b) => earlier.some((a) => isSamePiece(a, b, px)));
      const misses = shared.filter((b) => !found.includes(b) && !earlier.some((a) => staysPut(a, b))).length;
      const weight = found.reduce((sum, { text }) => sum + 1 / times.get(text)!, 0);
      return { px, misses, score: weight - misses / 2, isSure: found.some(({ text }) => times.get(text) === 1) };
    })
    .sort((a, b) => b.score - a.score);
  const [best] = fits;
  if (best?.isSure && (best.score > 0 || best.px > 0)) return { px: best.px };
  if (!best || best.score <= 0) {
    // A picture or a text that is taller than the overlap leaves nothing to measure by, and hides nothing.
    const shared = later.filter(({ box }) => box[3] + expectedPx < before.viewport[3]);
    const isLost = shared.some((b) => !earlier.some((a) => a.text === b.text));
    return isLost ? { px: after.viewport[3], doubt: 'lost' } : { px: expectedPx };
  }
  const rivals = fits
    .filter(({ misses }) => misses <= best.misses)
    .sort((a, b) => Math.abs(a.px - expectedPx) - Math.abs(b.px - expectedPx));
  const { px } = rivals[0]!;
  return rivals.some((rival) => Math.abs(rival.px - px) > SLACK_PX) ? { px, doubt: 'alike' } : { px };
}
