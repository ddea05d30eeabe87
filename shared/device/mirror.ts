import type { Point, Size } from '../geometry';
import type { KeyName } from './actions';

export type MirrorMethod = 'scrcpy' | 'screenrecord' | 'screenshots';

export interface MirrorStatus {
  /** `waiting` is for a phone that is away, and `unresponsive` for one that is listed but hangs. Both end by themselves. */
  state: 'starting' | 'live' | 'waiting' | 'unresponsive';
  method?: MirrorMethod;
  /** What the user should know: why a better method failed, why the picture is black, why input does nothing. */
  notice?: string;
}

export type MirrorEvent =
  | { type: 'status'; status: MirrorStatus }
  /** The display in its current rotation. It comes before the first picture, and again when it changes. */
  | { type: 'display'; size: Size }
  /** H.264 SPS and PPS in Annex B. The decoder starts anew, and a key frame follows. */
  | { type: 'config'; data: Uint8Array }
  /** One H.264 picture in Annex B. */
  | { type: 'frame'; key: boolean; ptsUs: number; data: Uint8Array }
  /** Sent only when it differs from the one before. */
  | { type: 'still'; png: Uint8Array };

/** A video frame this small only repeats the one before. */
export const EMPTY_FRAME_BYTES = 40;

/** A touch that is held this long is a long press, as it is sent and as it is recorded. */
export const LONG_PRESS_MS = 400;

/** The user's own input on the mirror. `display` is the size that `point` was aimed at; input for another size is dropped. */
export type MirrorInput =
  | { type: 'touch'; phase: 'down' | 'move' | 'up'; point: Point; display: Size }
  /** In wheel notches; positive is right and down. */
  | { type: 'wheel'; point: Point; display: Size; notchesX: number; notchesY: number }
  | { type: 'key'; key: KeyName }
  | { type: 'text'; text: string };
