import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Bounds, Point } from '../../../shared/geometry';
import type { AxWindow } from '../accessibility/node';

export const TOUCH_SLOP_DP = 8;
export const LONG_PRESS_MS = 400;

/** From one tap's lifting to the next one's coming down, for a double tap. */
export const DOUBLE_TAP_MS = { min: 40, max: 300 };

export interface Touch {
  /** Set for a finger that came down while another was down. */
  isSecond?: boolean;
  action: 'down' | 'move' | 'up' | 'cancel';
  point: Point;
  /** The event's own time. A shortened `input swipe` still carries the times it was asked for. */
  timeMs: number;
}

export interface Focus {
  packageName: string;
  /** The full class name. */
  activity: string;
  taskId: number;
  /** The window manager's name for the window that takes keys. */
  window: string;
}

/** What is on the display: the simulated apps, or a folder of captures. */
export interface Screen {
  /** Draws what a capture would show, in display pixels. */
  paint(context: SKRSContext2D): void;
  /** When the picture next changes with no input. Nothing is timed unless a video stream asks. */
  nextChangeInMs(): number;
  /** How long what is now moving will go on. */
  busyForMs(): number;
  /** Whether the screen never stays the same for the second that UiAutomator waits for. */
  isNeverIdle(): boolean;
  /** The top one first. */
  windows(): AxWindow[];
  focus(): Focus;
  keyboardBounds(): Bounds | undefined;
  toast(): string | undefined;
  /** The files behind a screen that was captured from a real phone. */
  recorded?(): { xml: Buffer; png?: Buffer };
  touch(touch: Touch): void;
  wheel(point: Point, notchesUp: number): void;
  key(code: number, meta: number): void;
  type(text: string): void;
}
