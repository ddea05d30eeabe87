import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { ActionResult } from '../../../shared/device/actions';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { installApk } from '../adb/install-apk';
import type { ActionContext } from './action-context';

const MAX_OUTPUT_CHARS = 16_000;

export async function runShell({ link, signal, onSend }: ActionContext, command: string): Promise<ActionResult> {
  const limitMs = 2 * link.limits.commandMs;
  // In a shell of its own, so that a comment, an open quote or `exit` cannot swallow the status that follows it.
  const { output, status } = await link.run(['sh', '-c', command], { signal, onSend, limitMs });
  const text = output.toString().replaceAll('\r\n', '\n').trimEnd() || '(no output)';
  const cut = text.length - MAX_OUTPUT_CHARS;
  const note = cut > 0 ? `${text.slice(0, MAX_OUTPUT_CHARS)}\n(${cut} more characters; filter with grep)` : text;
  if (status === 0) return { note };
  throw new TapscopeError('command-failed', `The command ended with status ${status}. Read its output:\n${note}`);
}

export async function installFile({ link, signal, onSend }: ActionContext, path: string): Promise<ActionResult> {
  const bytes = await readFile(path, { signal }).catch((cause: unknown) => {
    throw new TapscopeError('not-found', `${path} could not be read (${messageOf(cause)}). Give the path of an APK.`);
  });
  await installApk(link, bytes, basename(path), { signal, onSend });
  return { note: `${basename(path)} is installed.` };
}
