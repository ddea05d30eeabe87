import { TapscopeError } from '../errors';

/** Far above real use: a long web page is about 1 MB, 2,000 nodes and 50 levels. */
export const MAX_CAPTURE_BYTES = 50_000_000;
export const MAX_NODES = 100_000;
export const MAX_DEPTH = 1_000;
export const MAX_TAG_CHARS = 2_000_000;
/** For logs and tables, which are read line by line or cell by cell. */
export const MAX_LINES = 2_000_000;
/** How many trees of one log, or tests of one report, are looked at. */
export const MAX_SCREENS = 200;

const LIMITS = {
  bytes: `is larger than ${MAX_CAPTURE_BYTES / 1_000_000} MB`,
  nodes: `has more than ${MAX_NODES.toLocaleString('en')} nodes`,
  depth: `is nested more than ${MAX_DEPTH.toLocaleString('en')} levels deep`,
  lines: `has more than ${MAX_LINES.toLocaleString('en')} lines or cells`,
  tag: `has an XML tag of more than ${MAX_TAG_CHARS.toLocaleString('en')} characters`,
};

export function tooLarge(limit: keyof typeof LIMITS): TapscopeError {
  return new TapscopeError('too-large', `The capture ${LIMITS[limit]}. Check that it holds a single screen.`);
}
