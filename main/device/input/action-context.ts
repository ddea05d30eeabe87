import { keyboardArea } from '../../../shared/device/finger';
import { TapscopeError } from '../../../shared/errors';
import { boundsOf, containsPoint, type Point } from '../../../shared/geometry';
import type { Link } from '../adb/link';
import type { AppList } from '../facts/apps';
import type { WindowState } from '../facts/display';
import type { ReaderSession } from '../fast-reader/server';
import type { ScrcpyControl } from '../mirror/scrcpy-control';
import type { Captures } from '../tree/captures';
import type { ShellInput } from './shell-input';

/** The connection, input and readers that one action uses. */
export interface ActionContext {
  link: Link;
  sdk: number;
  /** Aborts when the action is cancelled or over. */
  signal: AbortSignal;
  /** To be called as anything is sent that changes the phone. */
  onSend: () => void;
  input: ShellInput;
  captures: Captures;
  apps: AppList;
  fastReader: () => ReaderSession | undefined;
  /** The mirror's control socket, or else one that lasts as long as the action. */
  scrcpy: () => Promise<ScrcpyControl>;
}

export function underKeyboard(): TapscopeError {
  return new TapscopeError(
    'under-keyboard',
    'The keyboard covers that place, so nothing was sent. Press Back to close the keyboard, then try again.',
  );
}

export function checkOnDisplay(point: Point, { size }: WindowState): void {
  if (containsPoint(boundsOf(size), point)) return;
  throw new TapscopeError(
    'off-screen',
    `(${point.join(', ')}) is outside the ${size.width}x${size.height} display, which may have rotated. Look again.`,
  );
}

/** Throws unless a finger put down at `point` reaches the app. */
export function checkReachable(point: Point, windowState: WindowState): void {
  checkOnDisplay(point, windowState);
  const keyboard = keyboardArea(windowState);
  if (keyboard && containsPoint(keyboard, point)) throw underKeyboard();
}
