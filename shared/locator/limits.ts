import { malformed } from './malformed';

/** Far above real use: an absolute path through a web page has about 2,000 characters, and 50 steps. */
export const MAX_LOCATOR_CHARACTERS = 10_000;
export const MAX_NESTING = 30;
/** Calls in one chain, and alternatives in one locator. */
export const MAX_PARTS = 100;
/** How often one locator may look at a node. */
export const MAX_VISITS = 2_000_000;

const LIMITS = {
  characters: `has more than ${MAX_LOCATOR_CHARACTERS.toLocaleString('en')} characters. Give only the line that failed`,
  nesting: `is nested more than ${MAX_NESTING} deep. Try a part of it`,
  parts: `has more than ${MAX_PARTS} parts. Try fewer`,
  visits: 'searches the screen over and over, and would take too long. Give it fewer searches inside each other',
};

export function pastLimit(limit: keyof typeof LIMITS): Error {
  return malformed(`This locator ${LIMITS[limit]}.`);
}

export function checkSize(text: string): void {
  if (text.length > MAX_LOCATOR_CHARACTERS) throw pastLimit('characters');
  let depth = 0;
  for (const [bracket] of text.matchAll(/[([{}\])]/g)) {
    depth = Math.max(0, depth + ('([{'.includes(bracket) ? 1 : -1));
    if (depth > MAX_NESTING) throw pastLimit('nesting');
  }
}
