import type { Capture } from './capture';

/** What changes in a live text: a kind of figure, or its words. */
export type LiveKind = 'amount' | 'time' | 'number' | 'words';

/** A place whose text was seen to change by itself, between reads with no input between them. */
export interface LiveSpot {
  /** The index of its raw node. */
  raw: number;
  /** That node's own text, or everything in it. */
  extent: 'text' | 'pager' | 'list';
  kinds: LiveKind[];
  /** How many times it was seen to change. */
  changes: number;
  /** Its first change came soon after an input, and so may be a late effect of that. */
  mayBeEffect: boolean;
}

/** A capture with what was learned from watching its phone. That is never stored, so a file has none. */
export interface WatchedCapture extends Capture {
  live?: LiveSpot[];
}
