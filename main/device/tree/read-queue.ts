import { type JobQueue, unlessAborted } from '../../waiting';

/** A queue of tree reads. Callers share a read that has not begun, since one that has may show an older screen. */
export class ReadQueue<T> {
  private next?: { result: Promise<T>; callerSignals: (AbortSignal | undefined)[] };
  private underWay?: Promise<T>;

  constructor(
    private readonly jobs: JobQueue,
    private readonly readNow: () => Promise<T>,
  ) {}

  read(signal?: AbortSignal): Promise<T> {
    if (!this.next) {
      const callerSignals: (AbortSignal | undefined)[] = [];
      const result = this.jobs.take(() => {
        this.next = undefined;
        if (callerSignals.every((caller) => caller?.aborted)) callerSignals[0]?.throwIfAborted();
        return (this.underWay = this.readNow().finally(() => (this.underWay = undefined)));
      });
      this.next = { result, callerSignals };
    }
    this.next.callerSignals.push(signal);
    return unlessAborted(this.next.result, signal);
  }

  async running(signal?: AbortSignal): Promise<T | undefined> {
    return this.underWay && unlessAborted(this.underWay, signal);
  }

  /** For a caller who has just had a read: any that is under way began after that one, and will do. */
  readAgain(signal?: AbortSignal): Promise<T> {
    return this.underWay ? unlessAborted(this.underWay, signal) : this.read(signal);
  }
}
