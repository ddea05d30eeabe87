/** One line of `logcat -v threadtime`. A message of several lines repeats its columns on each. */
export interface LogLine {
  whole: string;
  pid: string;
  level: string;
  tag: string;
  message: string;
}

const THREADTIME = /^\d\d-\d\d [\d:.]+ +(\d+) +\d+ ([VDIWEF]) (.*?) *:(?: (.*))?$/s;

/** The fast reader logs every request and reply: whole trees, and the text that it types. */
export const READER_TAG = 'appium';

/** Undefined for a separator, and for the fast reader's lines. */
export function parseLogLine(whole: string): LogLine | undefined {
  const [, pid, level = '', tag = '', message = ''] = THREADTIME.exec(whole) ?? [];
  return pid === undefined || tag === READER_TAG ? undefined : { whole, pid, level, tag, message };
}

/** The app's process that a line introduces: as it starts, or as it crashes. `com.example:sync` is of `com.example`. */
export function processIn({ message }: LogLine): { pid: string; packageName: string } | undefined {
  const { pid, packageName } =
    (
      /^Start proc (?<pid>\d+):(?<packageName>[\w.]+)/.exec(message) ??
      /^Process: (?<packageName>[\w.]+)\S*, PID: (?<pid>\d+)/.exec(message)
    )?.groups ?? {};
  return pid && packageName ? { pid, packageName } : undefined;
}
