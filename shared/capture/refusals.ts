import { TapscopeError, type ErrorCode } from '../errors';

export function empty(cause: string): TapscopeError {
  return new TapscopeError('empty', `The capture ${cause}. Take it again.`);
}

export function cutOff(cause: string): TapscopeError {
  return new TapscopeError('cut-off', `The capture is cut off or damaged: ${cause}. Take or copy it again.`);
}

export function foreign(cause: string): TapscopeError {
  return new TapscopeError(
    'foreign',
    `This is not a screen capture: ${cause}. Use a uiautomator dump, or what a failed Appium, Espresso, Compose or Maestro test leaves.`,
  );
}

/** For a file that is known for what it is, and holds no screen that can be read. */
export function unreadable(what: string, nextMove: string): TapscopeError {
  return new TapscopeError('foreign', `This is ${what}. ${nextMove}`);
}

export function unmarkedUtf16(): TapscopeError {
  return new TapscopeError('foreign', 'The file looks like UTF-16 with no byte order mark. Save it as UTF-8.');
}

/** What the shell holds when a dump fails. Screen text can say the same, so ask only about text with no tree in it. */
const FAILED_DUMPS: { sign: RegExp; code: ErrorCode; message: string }[] = [
  {
    sign: /ERROR: could not get idle state/,
    code: 'idle-timeout',
    message:
      'uiautomator could not get idle state: the screen never stopped changing. Pause any video or timer and capture again.',
  },
  {
    sign: /ERROR: null root node/,
    code: 'null-root',
    message: 'uiautomator got a null root node: no window was active. Wake the phone, let it settle and capture again.',
  },
  {
    sign: /^[ \t]*Killed[ \t]*$/m,
    code: 'killed',
    message: 'uiautomator was killed, as it is while another tool reads the screen. Stop Appium or Maestro and retry.',
  },
  {
    sign: /UI hier\w+ dumped to/,
    code: 'empty',
    message:
      'The capture holds only the "dumped to" line and no tree. Pull that file, or use adb exec-out uiautomator dump /dev/tty.',
  },
];

export function failedDump(text: string): TapscopeError | undefined {
  const failure = FAILED_DUMPS.find(({ sign }) => sign.test(text));
  return failure && new TapscopeError(failure.code, failure.message);
}
