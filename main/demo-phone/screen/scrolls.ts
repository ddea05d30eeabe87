import type { View } from '../ui/view';

const MIN_FLING_DP_PER_S = 50;
const MAX_FLING_DP_PER_S = 8000;
/** Android's scroll friction times its physical coefficient, in dp, and its deceleration rate. */
const FRICTION = 778;
const RATE = 2.358;

interface Position {
  from: number;
  to: number;
  startMs: number;
  endMs: number;
}

/** The scroll positions of an activity's views. A fling is a function of time, and needs no timer. */
export class Scrolls {
  private readonly positions = new Map<string | undefined, Position>();

  readonly offsetOf = ({ id, fromEnd }: View, max: number): number => {
    const position = this.positions.get(id);
    if (!position) return fromEnd ? max : 0;
    const { from, to, startMs, endMs } = position;
    const left = Math.max(0, endMs - performance.now()) / Math.max(1, endMs - startMs);
    return Math.min(max, Math.max(0, to - (to - from) * left ** 3));
  };

  set({ id }: View, offset: number): void {
    this.positions.set(id, { from: offset, to: offset, startMs: 0, endMs: 0 });
  }

  /** Goes as far as Android's OverScroller would, but within `maxDurationMs`. */
  fling({ id }: View, from: number, dpPerSecond: number, maxDurationMs: number): void {
    const speed = Math.min(MAX_FLING_DP_PER_S, Math.abs(dpPerSecond));
    if (speed < MIN_FLING_DP_PER_S) return;
    const effort = (0.35 * speed) / FRICTION;
    const to = from + Math.sign(dpPerSecond) * FRICTION * effort ** (RATE / (RATE - 1));
    const startMs = performance.now();
    const endMs = startMs + Math.min(maxDurationMs, 1000 * effort ** (1 / (RATE - 1)));
    this.positions.set(id, { from, to, startMs, endMs });
  }

  get movingUntilMs(): number {
    return Math.max(0, ...[...this.positions.values()].map((position) => position.endMs));
  }
}
