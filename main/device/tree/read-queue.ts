import { type JobQueue, unlessAborted } from '../../waiting';

/** Whoever asks while a read waits for its turn shares it. A read that has begun may show an older screen. */
export class ReadQueue<T> {
  private next?: { result: Promise<T>; askers: (AbortSignal | undefined)[] };
  private underWay?: Promise<T>;

  constructor(
    private readonly jobs: JobQueue,
    private readonly readNow: () => Promise<T>,
  ) {}

  read(signal?: AbortSignal): Promise<T> {
    if (!this.next) {
      const askers: (AbortSignal | undefined)[] = [];
      const result = this.jobs.take(() => {
        this.next = undefined;
        if (askers.every((asker) => asker?.aborted)) askers[0]?.throwIfAborted();
        return (this.underWay = this.readNow().finally(() => (this.underWay = undefined)));
      });
      this.next = { result, askers };
    }
    this.next.askers.push(signal);
    return unlessAborted(this.next.result, signal);
  }

  /** The result of the read that is under way, if one is. */
  async running(signal?: AbortSignal): Promise<T | undefined> {
    return this.underWay && unlessAborted(this.underWay, signal);
  }

  /** For a caller who has just had a read: any that is under way began after that one, and will do. */
  readAgain(signal?: AbortSignal): Promise<T> {
    return this.underWay ? unlessAborted(this.underWay, signal) : this.read(signal);
  }
}
