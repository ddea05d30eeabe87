import { hasCode } from '../../../shared/errors';
import { ignore } from '../../waiting';
import { isLinkFailure } from '../adb/failures';
import type { Link } from '../adb/link';
import { takeScreenshot } from '../facts/screenshot';
import { readBlackout } from '../facts/system';

/** A screenshot where the phone gave one, and whether the window in front forbids it. */
export interface ScreenPicture {
  screenshot?: Uint8Array;
  isSecure: boolean;
  /** When it was asked for, in milliseconds since the epoch. */
  atMs: number;
}

/** Takes a screenshot if it can. Throws only when the link fails, since a capture is still useful without one. */
export async function takeScreenPicture(link: Link, signal?: AbortSignal): Promise<ScreenPicture> {
  const atMs = performance.now();
  const blackout = readBlackout(link, signal).catch(ignore);
  try {
    return { atMs, screenshot: await takeScreenshot(link, signal), isSecure: (await blackout)?.isSecure === true };
  } catch (error) {
    if (signal?.aborted || isLinkFailure(error)) throw error;
    return { atMs, isSecure: hasCode(error, 'secure-screen') };
  }
}
