import delay from 'delay';
import type { Crash } from '../../../shared/device/crash';
import { ignore, scoped } from '../../waiting';
import type { Link } from '../adb/link';
import { PhoneProcess } from '../adb/process';
import { commandLine } from '../adb/quote';
import { readPids } from '../facts/logcat';
import type { LogFollower } from '../phone';
import { READER_TAG } from './log-line';
import { StepLog } from './step-log';

/** `-T 1` begins at the newest entry, and goes on. The default buffers include the one for crashes. */
const FOLLOW = commandLine(['logcat', '-v', 'threadtime', '-T', 1, `${READER_TAG}:S`]);

/**
 * Follows a phone's log while a run or a recording needs it. It is one stream that stays open, so a step never waits
 * for its log, and a crash is known before the screen that it leaves is read.
 */
export class PhoneLog implements LogFollower {
  private following?: { log: StepLog; stop: AbortController; followers: number };

  constructor(
    private readonly link: () => Link,
    private readonly retryMs: number,
  ) {}

  follow(): () => void {
    const following = (this.following ??= this.begin());
    following.followers++;
    return () => {
      if (--following.followers === 0 && this.following === following) this.close();
    };
  }

  close(): void {
    this.following?.stop.abort();
    this.following = undefined;
  }

  noteFront(packageName: string | undefined): void {
    this.following?.log.noteFront(packageName);
  }

  beginStep(): void {
    this.following?.log.beginStep();
  }

  crash(): Crash | undefined {
    return this.following?.log.crash();
  }

  noteCrashReported(): void {
    this.following?.log.noteCrashReported();
  }

  take(): string[] {
    return this.following?.log.take() ?? [];
  }

  private begin(): NonNullable<PhoneLog['following']> {
    const stop = new AbortController();
    const findPids = async (packageName: string): Promise<string[]> => readPids(this.link(), packageName, stop.signal);
    const log = new StepLog((packageName) => findPids(packageName).catch(() => []));
    void this.stream(log, stop.signal);
    return { log, stop, followers: 0 };
  }

  /** Lines that are logged while the link is down are lost. */
  private async stream(log: StepLog, signal: AbortSignal): Promise<void> {
    const readToEnd = async (): Promise<void> => {
      const link = this.link();
      await scoped([signal, link.signal], async (scope) => {
        const logcat = await PhoneProcess.start(link, FOLLOW, scope, (line) => log.add(line));
        await logcat.ended;
      });
    };
    while (!signal.aborted) {
      await readToEnd().catch(ignore);
      await delay(this.retryMs, { signal }).catch(ignore);
    }
  }
}
