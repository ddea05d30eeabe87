import { TapscopeError } from '../../../shared/errors';
import type { Size } from '../../../shared/geometry';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';

export const SECURE_SCREEN =
  'The app in front forbids pictures of its screen (FLAG_SECURE), so the picture is black or missing. Its tree can ' +
  'still be read, and the picture returns when you leave that screen.';

const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex');
const PNG_END = Buffer.from('49454e44ae426082', 'hex');

const withSeveralDisplays = new WeakSet<Link>();

/** Cuts the picture out of what `screencap -p` printed around it. */
export function pngIn(output: Buffer): Buffer | undefined {
  const start = output.indexOf(PNG_START);
  const end = output.lastIndexOf(PNG_END);
  return start >= 0 && end > start ? output.subarray(start, end + PNG_END.length) : undefined;
}

export function pngSize(png: Uint8Array): Size {
  const header = new DataView(png.buffer, png.byteOffset);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

/** The panel behind the main display, which changes as a phone folds. Its id exceeds 2^53, so it stays a string. */
export function parseMainPanel(getDisplays: string): string | undefined {
  return /^\s*Display id 0:.*uniqueId "local:(\d+)"/m.exec(getDisplays)?.[1];
}

export async function takeScreenshot(link: Link, signal?: AbortSignal): Promise<Uint8Array> {
  const choosing = withSeveralDisplays.has(link);
  const panel = choosing ? parseMainPanel(await link.text(['cmd', 'display', 'get-displays'], { signal })) : undefined;
  const { output } = await link.run(['screencap', '-p', ...(panel ? ['-d', panel] : [])], { signal });
  const said = output.subarray(0, 1024).toString();
  // Left to itself, screencap may picture the panel that is folded away.
  if (!choosing && said.includes('Multiple displays were found')) {
    withSeveralDisplays.add(link);
    return takeScreenshot(link, signal);
  }
  const png = pngIn(output);
  if (png) return png;
  if (output.length === 0) throw new TapscopeError('secure-screen', SECURE_SCREEN);
  const why = output.includes(PNG_START) ? 'the picture was cut short' : errorLine(said);
  throw new TapscopeError('screenshot-failed', `The phone gave no screenshot: ${why}. Wake it and try again.`);
}
