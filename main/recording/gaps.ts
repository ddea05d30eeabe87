import type { Gap, LogEvent } from '../../shared/recording/format';

/** The stretches of one recording for which no pictures are kept. Each is written as it opens, so that a kill leaves it known. */
export class Gaps {
  private readonly starts = new Map<Gap['why'], number>();

  constructor(private readonly write: (event: LogEvent) => void) {}

  isOpen(why: Gap['why']): boolean {
    return this.starts.has(why);
  }

  /** A gap that is open already is made to begin earlier, where `startMs` is. */
  open(why: Gap['why'], startMs: number): void {
    const openedMs = this.starts.get(why);
    if (openedMs !== undefined && openedMs <= startMs) return;
    if (openedMs !== undefined) return this.write({ type: 'gap', why, startMs, endMs: openedMs });
    this.starts.set(why, startMs);
    this.write({ type: 'gap', why, startMs });
  }

  close(why: Gap['why'], endMs: number): void {
    const startMs = this.starts.get(why);
    this.starts.delete(why);
    if (startMs !== undefined) this.write({ type: 'gap', why, startMs, endMs });
  }

  closeAll(endMs: number): void {
    for (const why of [...this.starts.keys()]) this.close(why, endMs);
  }
}
