import type { ActionResult } from '../../../shared/device/actions';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { isLinkFailure } from '../adb/failures';
import type { ActionContext } from './action-context';

/** Turns a failure to start scrcpy into one that names what needed it. */
export function needsScrcpy(what: string): (cause: unknown) => never {
  return (cause) => {
    if (isLinkFailure(cause)) throw cause;
    const message = `${what} needs scrcpy, which does not run on this phone. Try another way. ${messageOf(cause)}`;
    throw new TapscopeError('unsupported', message, { cause });
  };
}

/** scrcpy acknowledges a text whether or not Android took it, so it is read back. */
export async function copy({ scrcpy, signal, onSend }: ActionContext, text: string): Promise<ActionResult> {
  const control = await scrcpy().catch(needsScrcpy('The clipboard'));
  await control.setClipboard(text, false, { signal, onSend });
  if ((await control.readClipboard({ signal })) === text) return {};
  throw new TapscopeError(
    'refused',
    "The phone's clipboard did not take the text. Unlock the phone, or type the text.",
  );
}
