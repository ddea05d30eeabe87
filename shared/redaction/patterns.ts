import { escapeUTF8 } from 'entities/escape';
import { quoteTyped } from '../agent/steps/wording';
import { escapeRegExp } from '../locator/escape';

/** A shorter secret turns up in other text by chance, even as a whole word. */
export const SHORTEST_TRACEABLE = 4;
/** From this length, a secret that is no plain word is matched inside other words too. */
export const SHORTEST_DISTINCT = 6;
/** The least of a secret's start that is recognised without the rest. Letters alone must run on for longer. */
const START = /^(?=.{0,7}[^\p{L}\p{M}]).{8}|^.{8,11}?(?<![\p{L}\p{M}])|^.{12}/u;
/** Each character of a start adds a level to the pattern, so the rest of a very long secret is left out. */
const LONGEST_START = 200;

/** What an app may add to a text, drop from it or swap when it formats it: spaces, invisible marks, dashes and the like. */
const SEPARATOR = String.raw`[\s\u00ad\u200b-\u2015\u202a-\u202e\u2060-\u2069./()_-]`;
const SEPARATORS = new RegExp(SEPARATOR, 'gu');
/** Chinese and Japanese put no space between words, so only letters that have a case continue a word. */
const LETTER = String.raw`[\p{LC}\p{N}]`;
const CURRENCY = String.raw`(?:\p{Sc}|\b(?:Rs|Rp|INR|USD|EUR|GBP)\b\.?)`;
/** Right after one of these words, a short secret is not there by chance. */
const AFTER_ITS_NAME = String.raw`(?<=\b(?:pin|cv[vc]2?|otp|pass(?:word|code)|security code)(?: is)?[\s:="']{1,3})`;

/** A text without what formatting changes: its case and its separators. */
export function essenceOf(text: string): string {
  return text.replace(SEPARATORS, '').toLowerCase();
}

/** Three patterns for one secret, the strictest first. */
export interface Patterns {
  exact: string;
  reformatted?: string;
  cutShort?: string;
}

/** `onScreen` is for text that an app wrote. There a secret that is short, or `isCommon`, counts only after its name. */
export function patternsFor(
  secret: string,
  { onScreen, isCommon }: { onScreen: boolean; isCommon: boolean },
): Patterns {
  const bare = secret.replace(SEPARATORS, '');
  const characters = Array.from(bare, escapeRegExp);
  const isShort = characters.length < SHORTEST_DISTINCT;
  const gap = isShort ? String.raw`(?:,?\s)?` : `(?:,?${SEPARATOR}{1,3})?`;
  const name = onScreen && (isCommon || secret.trim().length < SHORTEST_TRACEABLE) ? AFTER_ITS_NAME : '';
  const [before, after] = edgesOf(bare, isShort);
  const whole = (pattern: string): string => `${name}${before}(?:${pattern})${after}`;
  const patterns = { exact: whole(writtenForms(secret).map(escapeRegExp).join('|')) };
  if (characters.length < 2) return patterns;

  const least = Array.from(START.exec(bare)?.[0] ?? bare).length;
  const rest = characters.slice(least, LONGEST_START).reduceRight((inner, next) => `(?:${gap}${next}${inner})?`, '');
  const cutShort = rest ? name + before + characters.slice(0, least).join(gap) + rest : undefined;
  return { ...patterns, reformatted: whole(characters.slice(0, LONGEST_START).join(gap)), cutShort };
}

/**
 * The patterns for a text that the user chose to hide. They err towards covering more: the text is found inside other
 * words too, unless it is very short, in the escapes of URLs and XML, and as any start that an ellipsis ends.
 */
export function patternsForHidden(text: string): Patterns {
  const characters = Array.from(text.replace(SEPARATORS, ''), escapeRegExp).slice(0, LONGEST_START);
  if (characters.length < SHORTEST_TRACEABLE) return patternsFor(text, { onScreen: false, isCommon: false });
  const gap = String.raw`(?:,?(?:${SEPARATOR}|\+|%20|\\n){1,3})?`;
  const forms = [text.normalize('NFC'), text.normalize('NFD'), escapeUTF8(text)].flatMap(writtenForms);
  const rest = characters.slice(3).reduceRight((inner, next) => `(?:${gap}${next}${inner})?`, '');
  const beforeEllipsis = String.raw`${characters.slice(0, 3).join(gap)}${rest}(?=\s?(?:…|\.{3}))`;
  const { cutShort } = patternsFor(text, { onScreen: false, isCommon: false });
  return {
    exact: [...new Set(forms)].map(escapeRegExp).join('|'),
    reformatted: characters.join(gap),
    cutShort: cutShort ? `${cutShort}|${beforeEllipsis}` : beforeEllipsis,
  };
}

/** As typed, as quoted in a reply or a step's description, and as in a URL. Longest first. */
function writtenForms(secret: string): string[] {
  const quoted = [JSON.stringify(secret), quoteTyped(secret)].map((form) => form.slice(1, -1).trim());
  const inUrl = encodeURIComponent(secret.trim().replace(/\p{Cs}/gu, ''));
  return [...new Set([secret.trim(), ...quoted, inUrl])].filter(Boolean).sort((a, b) => b.length - a.length);
}

/** What must not stand before and after a match, because it would then be part of another word, or be an amount. */
function edgesOf(bare: string, isShort: boolean): [before: string, after: string] {
  if (/^\d{1,7}$/.test(bare)) {
    const neighbour = isShort ? LETTER : String.raw`\d`;
    return [
      String.raw`(?<!${neighbour}|\d[.,:]|${CURRENCY}\s?)`,
      String.raw`(?!${neighbour}|[.,:]\d|\s?(?:%|${CURRENCY}(?!\s?\d)))`,
    ];
  }
  if (isShort) return [`(?<!${LETTER}[._@]?)`, `(?![._@]?${LETTER})`];
  return /^\p{L}{1,11}$/u.test(bare) ? [`(?<!${LETTER})`, `(?!${LETTER})`] : ['', ''];
}
