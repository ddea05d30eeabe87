import type { MirrorEvent } from '../../../shared/device/mirror';
import type { Link } from '../adb/link';
import type { ScrcpyControl, VideoGeometry } from './scrcpy-control';
import type { ServerSource } from './scrcpy-server';

export type PictureEvent = Exclude<MirrorEvent, { type: 'status' }>;

/** The phone refused input, gave no picture of a secure window, or is asleep. */
export type Obstacle = 'input-blocked' | 'secure-screen' | 'screen-off';

/** The operations that a running mirror method offers. */
export interface MethodControls {
  /** Makes a video start again with a key frame. */
  restart?: () => void;
  /** Tells the method that input was sent, so the picture is about to change. */
  noteInput?: () => void;
  /** Present once there is a display to aim at. */
  remote?: { control: ScrcpyControl; geometry: () => VideoGeometry };
  /** Ends the method once what was sent through it has been acted on. */
  finish?: () => Promise<void>;
}

export interface MethodContext {
  link: Link;
  scrcpyServer: ServerSource;
  /** Whether to turn the screen on. */
  wake: boolean;
  show: (event: PictureEvent) => void;
  onControls: (controls: MethodControls) => void;
  onObstacle: (obstacle: Obstacle) => void;
}

/** One way of mirroring. It runs until `signal` aborts, and throws the reason if it ends sooner. */
export type Method = (context: MethodContext, signal: AbortSignal) => Promise<never>;
