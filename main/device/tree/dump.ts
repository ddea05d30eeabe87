import type { Capture } from '../../../shared/capture/capture';
import { parseCapture } from '../../../shared/capture/parse';
import { hasCode, TapscopeError } from '../../../shared/errors';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';
import { findOtherReaders, readerBusy } from './other-readers';

const KILLED_STATUS = 137;

const withOffer = ({ code, message }: TapscopeError): TapscopeError =>
  new TapscopeError(
    code,
    `${message} The fast reader does not wait for a still screen. The phone's owner can switch it on in the window, ` +
      'or with "tapscope fast-reader on".',
  );

/** Runs `uiautomator dump` to the terminal, since a failed dump to a file exits 0 and leaves the last screen there. */
export async function readDump(
  link: Link,
  signal?: AbortSignal,
  parse: (text: string) => Capture = parseCapture,
): Promise<Capture> {
  const { output, status } = await link
    .run(['uiautomator', 'dump', '/dev/tty'], { signal, limitMs: link.limits.readMs })
    .catch((error: unknown) => {
      throw hasCode(error, 'timeout') ? withOffer(error) : error;
    });
  const said = output.toString();
  try {
    return parse(said);
  } catch (error) {
    if (hasCode(error, 'null-root')) throw error;
    if (hasCode(error, 'idle-timeout')) throw withOffer(error);
    const otherReaders = await findOtherReaders(link, signal);
    const killed = status === KILLED_STATUS || hasCode(error, 'killed') || said.includes('already registered');
    if (killed || (otherReaders.length > 0 && !said.trim())) throw readerBusy(otherReaders);
    // A tree that is broken must not be quoted: it is the screen's text.
    const why = /<\?xml|<hierarchy/.test(said) ? 'its tree was incomplete' : errorLine(said);
    throw new TapscopeError('read-failed', `uiautomator gave no tree: ${why}. Try again, or use the fast reader.`, {
      cause: error,
    });
  }
}
