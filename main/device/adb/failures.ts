import { hasCode, messageOf, TapscopeError } from '../../../shared/errors';

export const UNAUTHORIZED_ADVICE =
  'Unlock the phone and accept its "Allow USB debugging?" prompt. If none shows, plug it in again, or revoke USB ' +
  'debugging authorisations in Developer options.';

export const OFFLINE_ADVICE =
  'adb sees the phone, but it does not answer. Plug it in again, or switch USB or wireless debugging off and on.';

export function linkDropped(cause?: unknown): TapscopeError {
  return new TapscopeError('disconnected', 'The link to the phone dropped. Check its cable or Wi-Fi.', { cause });
}

/** Whether the phone could not be reached, as opposed to having answered with a failure. */
export function isLinkFailure(error: unknown): error is TapscopeError {
  return hasCode(error, 'disconnected', 'offline', 'unauthorized');
}

/** The text of a FAIL reply, which adbkit wraps as `Failure: '<text>'`. */
export function refusalIn(error: unknown): string | undefined {
  return /^Failure: '(.*)'$/s.exec(messageOf(error))?.[1];
}

/** Turns whatever adbkit or a socket threw into one of our errors. */
export function adbFailure(error: unknown): TapscopeError {
  if (error instanceof TapscopeError) return error;
  const refusal = refusalIn(error);
  if (refusal === undefined || /^device .*not found|^no devices/.test(refusal)) return linkDropped(error);
  if (/^device (unauthorized|still authorizing)/.test(refusal)) {
    return new TapscopeError('unauthorized', UNAUTHORIZED_ADVICE);
  }
  if (/^device (offline|still connecting)/.test(refusal)) return new TapscopeError('offline', OFFLINE_ADVICE);
  return new TapscopeError('refused', `adb refused the request: ${errorLine(refusal)}.`, { cause: error });
}

/** The line of a command's output that best says what went wrong, short enough for a message. */
export function errorLine(output: string): string {
  const lines = output.split('\n').map((line) => line.trim());
  const found =
    lines.find((line) => /\w(Exception|Error): /.test(line)) ??
    lines.findLast((line) => /error|fail|denied|not found/i.test(line) && !line.startsWith('at ')) ??
    lines.find(Boolean);
  return (found ?? 'no reason given').slice(0, 240).replace(/\.$/, '');
}
