import type { Crash } from '../../../shared/device/crash';
import type { LogLine } from './log-line';

const MAX_TRACE_LINES = 200;

/** How Android reports one kind of crash. A report is the lines of one process, level and tag, from one that `opens` it. */
interface Shape {
  kind: Crash['kind'];
  level: string;
  tag: string;
  opens: RegExp;
  /** Captures the package. A process may be named `com.example:sync`. */
  owner: RegExp;
  summarize(trace: string): string | undefined;
}

const SHAPES: Shape[] = [
  {
    // RuntimeInit.logUncaught. The outermost exception often only wraps the one that tells what went wrong.
    kind: 'exception',
    level: 'E',
    tag: 'AndroidRuntime',
    opens: /^FATAL EXCEPTION: /,
    owner: /^Process: ([\w.]+)\S*, PID: \d+/m,
    summarize: (trace) => [...trace.matchAll(/(?:^Process: .*\n|^Caused by: )(.+)/gm)].at(-1)?.[1],
  },
  {
    // debuggerd's tombstone. libc's "Fatal signal" line comes sooner, but has only 15 characters of the app's name.
    kind: 'native',
    level: 'F',
    tag: 'DEBUG',
    opens: /^\*\*\* \*\*\* \*\*\*/,
    owner: /^pid: \d+, .*>>> ([\w.]+).* <<</m,
    summarize: (trace) => trace.match(/^(signal \d+ \(\w+\)|Cause: .*|Abort message: .*)/gm)?.join(', '),
  },
  {
    // ProcessErrorStateRecord.appNotResponding, which names the activity in brackets where input timed out.
    kind: 'not-responding',
    level: 'E',
    tag: 'ActivityManager',
    opens: /^ANR in /,
    owner: /^ANR in (?:\S+ \()?([\w.]+)/,
    summarize: (trace) => /^Reason: (.+)/m.exec(trace)?.[1],
  },
];

export function mayReportCrash({ level, tag }: LogLine): boolean {
  return SHAPES.some((shape) => shape.level === level && shape.tag === tag);
}

/** Every app's crashes and hangs, earliest first. The lines of two reports may be interleaved. */
export function crashesIn(lines: LogLine[]): Crash[] {
  const reports: { shape: Shape; pid: string; messages: string[] }[] = [];
  for (const { pid, level, tag, message } of lines) {
    const shape = SHAPES.find((each) => each.level === level && each.tag === tag);
    if (shape?.opens.test(message)) reports.push({ shape, pid, messages: [] });
    reports.findLast((report) => report.shape === shape && report.pid === pid)?.messages.push(message);
  }
  return reports.flatMap(({ shape, messages }) => {
    const whole = messages.join('\n');
    // A command of the shell, such as a dump that another reader blocks, crashes with no process name.
    const packageName = shape.owner.exec(whole)?.[1];
    if (!packageName) return [];
    const trace = messages.slice(0, MAX_TRACE_LINES).join('\n').trimEnd();
    return { kind: shape.kind, packageName, summary: shape.summarize(whole) ?? 'Android gave no reason', trace };
  });
}
