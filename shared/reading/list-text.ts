import { type Frame, type Piece, printItems } from './pieces';
import { isSamePiece, liesOver, measureShift, type Shift, staysPut } from './shift';

/** A sticky header lies within this share of the list's height from its top. */
const STICKY_SHARE = 0.25;

interface Entry {
  text: string;
  /** Entries of one item share this. */
  item: object;
  isTaken?: boolean;
}

/**
 * The text of a list, put together from its frames from the top down. A piece is known again by its place in the list
 * and not by its words alone, so rows that look alike all count, and a row that shows twice counts once.
 */
export class ListText {
  readonly doubts = new Set<NonNullable<Shift['doubt']>>();
  private entries: Entry[] = [];
  private shown = new Map<Piece, Entry>();

  constructor(private frame: Frame) {
    this.merge(frame, 0);
  }

  /** The length of the text that has not been taken. */
  get length(): number {
    return this.entries.reduce((sum, { text, isTaken }) => sum + (isTaken ? 0 : text.length + 1), 0);
  }

  /** Takes in the frame after a swipe of `expectedPx`. Returns whether the list moved or grew. */
  add(frame: Frame, expectedPx: number): boolean {
    const { px, doubt } = measureShift(this.frame, frame, expectedPx);
    if (doubt) this.doubts.add(doubt);
    const known = this.entries.length;
    this.merge(frame, px);
    return px > 0 || this.entries.length > known;
  }

  /** The text that has not been taken yet. Before the end, items at the lower edge stay behind: they may be cut. */
  take(isAtEnd: boolean): string {
    const { items, viewport } = this.frame;
    const last = items.at(-1) ?? [];
    const lastTop = Math.min(viewport[3], ...last.map(({ box }) => box[1]));
    const atEdge = isAtEnd ? [] : [...this.shown].filter(([{ box }]) => box[3] > lastTop && box[1] > viewport[1]);
    const waiting = new Set(atEdge.map(([, { item }]) => item));
    const lines = new Map<object, Entry[]>();
    for (const entry of this.entries.filter(({ item, isTaken }) => !isTaken && !waiting.has(item))) {
      entry.isTaken = true;
      lines.set(entry.item, [...(lines.get(entry.item) ?? []), entry]);
    }
    return printItems([...lines.values()]);
  }

  private merge(frame: Frame, px: number): void {
    const earlier = new Map(this.shown);
    const pieces = frame.items.flat();
    const moved = new Map<Piece, Entry>();
    for (const piece of pieces) {
      const [same, entry] = [...earlier].find(([other]) => isSamePiece(other, piece, px)) ?? [];
      if (!same || !entry) continue;
      moved.set(piece, entry);
      earlier.delete(same);
    }

    const shown = new Map<Piece, Entry>();
    let previous: Entry | undefined;
    for (const itemPieces of frame.items) {
      let item = itemPieces.map((piece) => moved.get(piece)).find(Boolean)?.item ?? {};
      for (const piece of itemPieces) {
        const pinned = moved.has(piece) ? undefined : this.findPinned(piece, frame, px, earlier);
        const entry = moved.get(piece) ?? pinned ?? { text: piece.text, item };
        shown.set(piece, entry);
        if (pinned) continue;
        if (!moved.has(piece)) {
          this.entries.splice(previous ? this.entries.indexOf(previous) + 1 : this.entries.length, 0, entry);
        }
        [previous, item] = [entry, entry.item];
      }
    }

    // "Loading" gives way to the rows that it stood for, and a timer to its next reading.
    const kept = new Set(shown.values());
    const fresh = pieces.filter((piece) => ![...this.shown.values()].includes(shown.get(piece)!));
    const replaced = [...earlier]
      .filter(([old, entry]) => !kept.has(entry) && fresh.some(({ box }) => liesOver(old.box, box, px)))
      .map(([, entry]) => entry);
    this.entries = this.entries.filter((entry) => !replaced.includes(entry));
    [this.frame, this.shown] = [frame, shown];
  }

  /** The entry of a sticky header or footer, which shows again without having moved with the list. */
  private findPinned(piece: Piece, { viewport }: Frame, px: number, unmatched: Map<Piece, Entry>): Entry | undefined {
    const isAtTop = piece.box[1] < viewport[1] + STICKY_SHARE * (viewport[3] - viewport[1]);
    const wasInSight = piece.box[3] + px <= this.frame.viewport[3];
    if (isAtTop && wasInSight) return [...this.shown].findLast(([{ text }]) => text === piece.text)?.[1];
    // Had it moved with the list, it would still show further up.
    return [...unmatched].find(([old]) => staysPut(old, piece) && old.box[1] - px >= viewport[1])?.[1];
  }
}
