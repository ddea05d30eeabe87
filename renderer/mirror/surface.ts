import type { Point, Size } from '../../shared/geometry';

interface Pointed {
  clientX: number;
  clientY: number;
}

/** What the stage passes to the surface that takes the pointer, in Inspect or Control mode. */
export interface Surface {
  display: Size;
  isOver(event: Pointed): boolean;
  /** In display pixels, and kept inside the display. */
  pointOf(event: Pointed): Point;
  /** In CSS pixels. */
  pan(dx: number, dy: number): void;
  zoomByWheel(event: Pointed & { deltaY: number }): void;
}
