import type { Source } from '../source';

/** Where an export goes, and how it is followed and stopped. */
export interface Job {
  /** Appends, unless a place is given: an MP4 goes back to fill in a length. */
  write: (bytes: Uint8Array, at?: number) => Promise<void>;
  /** From 0 to 1. */
  progress?: (share: number) => void;
  signal?: AbortSignal;
}

/** The job of an export that may make more than one file, or have something to say of what it made. */
export interface FullJob extends Job {
  /** Writes a file whose name is the export's own with `suffix` in place of its extension. Returns that name. */
  writeBeside: (suffix: string, bytes: Uint8Array) => Promise<string>;
  /** Tells the user where the result falls short, and why. */
  note: (text: string) => void;
}

export type Exporter = (source: Source, job: Job) => Promise<void>;

/** What a test leaves out is said in its own comments, and in notes where the job takes them. */
export type TestJob = Job & Partial<Pick<FullJob, 'note'>>;
export type TestExporter = (source: Source, job: TestJob) => Promise<void>;

/** Yields the items, reporting progress and checking for a cancel between them. */
export function* paced<Item>(items: Item[], { progress, signal }: Omit<Job, 'write'>): Generator<Item> {
  for (const [at, item] of items.entries()) {
    signal?.throwIfAborted();
    progress?.(at / items.length);
    yield item;
  }
  signal?.throwIfAborted();
}

export function writeText({ write }: Job, text: string): Promise<void> {
  return write(new TextEncoder().encode(text));
}
