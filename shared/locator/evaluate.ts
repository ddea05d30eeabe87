import type { Capture } from '../capture/capture';
import { hasCode } from '../errors';
import { checkSize } from './limits';
import { strategyOf } from './pasted/bare';
import { readPasted } from './pasted/read';
import { selectBy } from './query/follow';
import type { Query } from './query/query';

export interface Tried {
  query: Query;
  /** Raw nodes, in document order. */
  matches: number[];
  /** It could be read only with straight quotes in place of its curly ones. */
  hadCurlyQuotes: boolean;
}

/** A paste as it stands, and then without what an editor, a chat or a string's escapes may have done to it. */
function spellingsOf(pasted: string): string[] {
  const bare = pasted.trim().replace(/[;,]$/, '');
  const doubles = bare.replace(/[“”„]/g, '"');
  const singles = doubles.replace(/(?<!\p{L})[‘’]|[‘’](?!\p{L})/gu, "'");
  return [...new Set([pasted, bare, doubles, singles, singles.replace(/\\(["'])/g, '$1')])];
}

const curlyQuotesIn = (text: string): number => text.match(/[“”„‘’]/g)?.length ?? 0;

function tryAsSpelt(capture: Capture, text: string): Omit<Tried, 'hadCurlyQuotes'> | undefined {
  const query = readPasted(text);
  if (!query) return undefined;
  const matches = selectBy(capture, query);
  // Spaces at the end may be part of a label, or may have come with the paste.
  return matches.length > 0 || text === text.trimEnd() ? { query, matches } : tryAsSpelt(capture, text.trimEnd());
}

/** Reads and evaluates a pasted locator. Undefined for plain text. Throws a TapscopeError for a malformed one. */
export function tryLocator(capture: Capture, pasted: string): Tried | undefined {
  checkSize(pasted);
  let refusal: unknown;
  for (const text of spellingsOf(pasted)) {
    try {
      const tried = tryAsSpelt(capture, text);
      if (tried) return { ...tried, hadCurlyQuotes: curlyQuotesIn(text) < curlyQuotesIn(pasted) };
    } catch (error) {
      if (!hasCode(error, 'malformed-locator')) throw error;
      refusal ??= error;
    }
  }
  if (refusal instanceof Error) throw refusal;
  return undefined;
}

/**
 * The raw nodes that a pasted locator selects, in document order, or undefined when the query is plain text.
 * Throws a TapscopeError that says what is wrong with a malformed one.
 */
export function evaluateQuery(capture: Capture, query: string): number[] | undefined {
  return tryLocator(capture, query)?.matches;
}

export function isXPath(query: string): boolean {
  return strategyOf(query.trimStart()) === 'xpath';
}
