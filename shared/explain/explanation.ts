export type Cause =
  | 'ok'
  | 'several'
  | 'covered'
  | 'off-screen'
  | 'disabled'
  | 'not-tappable'
  | 'near-miss'
  | 'changed'
  | 'wrong-node'
  | 'absent';

/** What a query finds on a screen, or why it does not. Programs read the data, and only people read the sentences. */
export interface Explanation {
  cause: Cause;
  /** The raw node that is meant. Null when there is none, or there is doubt. */
  raw: number | null;
  /** Likely raw nodes, best first. */
  candidates: number[];
  message: string;
  /** A locator that selects `raw` alone, given when the query is no such locator itself. */
  locator: string | null;
  /** The same as code for the tool whose code the query was. */
  code?: string;
  /** The part of the query that fails, as the query spells it. */
  part?: string;
  /** What this capture cannot show or check, and might be the true cause. */
  warning?: string;
}
