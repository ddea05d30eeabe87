import { Listeners } from './listeners';

export type Priority = 'V' | 'D' | 'I' | 'W' | 'E' | 'F';

export interface LogEntry {
  time: Date;
  pid: number;
  priority: Priority;
  tag: string;
  message: string;
}

export const SYSTEM_SERVER_PID = 1320;
const CAPACITY = 2000;

/** The phone's log, which `logcat` reads. It keeps only the latest entries. */
export class Log {
  readonly entries: LogEntry[] = [];
  readonly written = new Listeners<[LogEntry]>();

  write(priority: Priority, tag: string, text: string, pid = SYSTEM_SERVER_PID): void {
    for (const message of text.split('\n')) {
      const entry = { time: new Date(), pid, priority, tag, message };
      if (this.entries.push(entry) > CAPACITY) this.entries.shift();
      this.written.emit(entry);
    }
  }
}
