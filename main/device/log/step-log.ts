import type { Crash } from '../../../shared/device/crash';
import { crashesIn, mayReportCrash } from './crashes';
import { type LogLine, parseLogLine, processIn } from './log-line';

/** Of all the phone's lines, before those of the apps are picked out. */
const LINES_HELD = 10_000;
const STEP_LINES = 400;
const STEP_CHARACTERS = 64_000;
/** The owner of the system's dialogs and choosers. They cover an app, and do not take its place. */
const SYSTEM = 'android';

/**
 * Sorts a phone's log by step. A step's apps are the one that was in front when it was sent, and those that have
 * started or come to the front since. Only their lines are kept, and only their crashes count.
 */
export class StepLog {
  private lines: LogLine[] = [];
  private crashLines: LogLine[] = [];
  private apps = new Set<string>();
  private front?: string;
  private readonly packageOfPid = new Map<string, string>();
  private isCrashReported = false;

  constructor(private readonly findPids: (packageName: string) => Promise<string[]>) {}

  add(text: string): void {
    const line = parseLogLine(text);
    if (!line) return;
    if (this.lines.push(line) >= 2 * LINES_HELD) this.lines = this.lines.slice(-LINES_HELD);
    if (mayReportCrash(line) && this.crashLines.push(line) > LINES_HELD) this.crashLines.shift();
    const process = processIn(line);
    if (process) this.packageOfPid.set(process.pid, process.packageName);
    // An app that crashes as it starts is never seen in front.
    const started = /^Activity(Task)?Manager$/.test(line.tag) && /^START u\d+ \{.*\bcmp=([\w.]+)\//.exec(line.message);
    if (started && started[1]) this.addApp(started[1]);
  }

  noteFront(packageName: string | undefined): void {
    if (!packageName || packageName === SYSTEM) return;
    this.front = packageName;
    this.addApp(packageName);
  }

  /** Called before anything is sent to the phone. A crash that came too late for its own step stays for this one. */
  beginStep(): void {
    if (!this.isCrashReported && this.crash()) return;
    this.isCrashReported = false;
    this.crashLines = [];
    this.apps = new Set(this.front ? [this.front] : []);
  }

  /** The first crash or hang of the step's apps. */
  crash(): Crash | undefined {
    return crashesIn(this.crashLines).find(({ packageName }) => this.apps.has(packageName));
  }

  noteCrashReported(): void {
    this.isCrashReported = true;
  }

  /** The lines since the last call that the step's apps wrote, or that name one of them. */
  take(): string[] {
    const { apps } = this;
    const isTheirs = ({ pid, tag, message }: LogLine): boolean =>
      apps.has(this.packageOfPid.get(pid) ?? '') ||
      // adbd repeats Tapscope's own commands.
      (tag !== 'adbd' && (message.match(/\w+(\.\w+)+/g) ?? []).some((name) => apps.has(name)));
    return this.lines
      .splice(0)
      .filter(isTheirs)
      .map(({ whole }) => whole);
  }

  private addApp(packageName: string): void {
    if (packageName === SYSTEM || this.apps.has(packageName)) return;
    this.apps.add(packageName);
    void this.findPids(packageName).then((pids) => pids.forEach((pid) => this.packageOfPid.set(pid, packageName)));
  }
}

/** The newest lines that a step may keep. Lines are never cut, since half a secret would not be recognised. */
export function boundedLog(lines: string[]): string {
  let room = STEP_CHARACTERS;
  const first = lines.findLastIndex((line, at) => (room -= line.length + 1) < 0 || lines.length - at > STEP_LINES) + 1;
  const cut = first > 0 ? [`--------- ${first} earlier lines are left out`] : [];
  return [...cut, ...lines.slice(first)].join('\n');
}
