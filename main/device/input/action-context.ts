import type { Capture } from '../../../shared/capture/capture';
import { keyboardArea } from '../../../shared/device/finger';
import { TapscopeError } from '../../../shared/errors';
import { boundsOf, containsPoint, type Point } from '../../../shared/geometry';
import { isLinkFailure } from '../adb/failures';
import type { Link } from '../adb/link';
import type { AppList } from '../facts/apps';
import type { WindowState } from '../facts/display';
import type { ReaderSession } from '../fast-reader/server';
import type { ScrcpyControl, VideoGeometry } from '../mirror/scrcpy-control';
import type { RotationLock } from '../stored/rotation-lock';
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
  rotation: RotationLock;
  fastReader: () => ReaderSession | undefined;
  /** The mirror's control socket, or else one that lasts as long as the action. */
  scrcpy: () => Promise<ScrcpyControl>;
  /** Undefined while no mirror runs on scrcpy. A server with no video takes display pixels. */
  mirrorGeometry: () => VideoGeometry | undefined;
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
export function checkReachable(point: Point, state: WindowState): void {
  checkOnDisplay(point, state);
  const keyboard = keyboardArea(state);
  if (keyboard && containsPoint(keyboard, point)) throw underKeyboard();
}

/** The screen at rest, or undefined if it cannot be read, for an action that can do without a tree. */
export async function tryToRead({ captures, signal }: ActionContext): Promise<Capture | undefined> {
  return captures.atRest(signal).catch((error: unknown) => {
    if (signal.aborted || isLinkFailure(error)) throw error;
    return undefined;
  });
}
