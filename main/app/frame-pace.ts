/** Shorter than the 100 ms at which scrcpy repeats a last frame, so that the repeats do not put a read off. */
const MAX_QUIET_MS = 80;
const MIN_QUIET_MS = 20;
/** How many gaps between the frames of a motion tell the phone's frame rate. */
const GAPS_KEPT = 9;
/** How many frames tell how late one may be, at least and at most. */
const LATENESS_KEPT = { min: 30, max: 200 };
/** A frame later than this many gaps follows a pause, which is not worth waiting out after every motion. */
const MAX_LATE_GAPS = 1.5;
const MARGIN_MS = 2;

/**
 * Learns how long a picture must stand before its motion counts as over. Too long a wait delays every overlay, and too
 * short a one takes a late frame for the end, which can cost a whole read.
 */
export class FramePace {
  private last = { ptsUs: -Infinity, cameAtMs: 0 };
  private gapsMs: number[] = [];
  private latenessMs: number[] = [];

  note(ptsUs: number, cameAtMs: number): void {
    // By the phone's own clock, which the link's delays do not blur.
    const gapMs = (ptsUs - this.last.ptsUs) / 1000;
    if (gapMs > 0 && gapMs < MAX_QUIET_MS) {
      this.gapsMs = [gapMs, ...this.gapsMs].slice(0, GAPS_KEPT);
      const usualMs = this.usualGapMs();
      const lateMs = cameAtMs - this.last.cameAtMs - usualMs;
      if (lateMs <= MAX_LATE_GAPS * usualMs) this.latenessMs = [lateMs, ...this.latenessMs].slice(0, LATENESS_KEPT.max);
    }
    this.last = { ptsUs, cameAtMs };
  }

  /** Until the next frame is later than 99 in 100 have been, or by half a gap while few have been seen. */
  quietMs(): number {
    const gapMs = this.usualGapMs();
    const count = this.latenessMs.length;
    const lateMs = count < LATENESS_KEPT.min ? gapMs / 2 : ranked(this.latenessMs, 0.01) + MARGIN_MS;
    return Math.max(MIN_QUIET_MS, Math.min(MAX_QUIET_MS, gapMs + lateMs));
  }

  private usualGapMs(): number {
    return ranked(this.gapsMs, 0.5);
  }
}

/** The value that so large a share of them exceed. */
function ranked(values: number[], share: number): number {
  return values.toSorted((a, b) => b - a)[Math.floor(values.length * share)] ?? Infinity;
}
